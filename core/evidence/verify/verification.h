#pragma once

#include "evidence/diff/change_digest.h"
#include "evidence/diff/patch.h"
#include "evidence/format/packet.h"
#include "evidence/signing/signature.h"
#include "scan/scanner.h"

namespace jobgate {

enum class ClaimState { Verified, Attested, Missing, Contradicted };
enum class PacketStatus { Complete, Attested, Unfinished, Failed };

inline constexpr std::array allClaimStates{ClaimState::Verified, ClaimState::Attested, ClaimState::Missing,
                                           ClaimState::Contradicted};
inline constexpr std::array allPacketStatuses{PacketStatus::Complete, PacketStatus::Attested, PacketStatus::Unfinished,
                                              PacketStatus::Failed};

/// As in JSON: `contradicted`.
std::string_view nameOf(ClaimState state);
std::string_view nameOf(PacketStatus status);
/// For people: "Contradicted".
std::string labelOf(ClaimState state);
std::string labelOf(PacketStatus status);

struct ClaimKind {
    std::string_view name;
    std::string_view label;
};

inline constexpr auto claimKinds = std::to_array<ClaimKind>({
    {"integrity", "Packet's files are as recorded"},
    {"signature", "Signature"},
    {"card", "Card"},
    {"route", "Route"},
    {"no_residue", "No secrets or customer data"},
    {"agent_run", "Agent's run"},
    {"made_up_values", "Secret-like values from the model"},
    {"files_sent", "Files sent"},
    {"remote_calls", "Remote calls"},
    {"diff_applies", "Diff applies at the base commit"},
    {"diff_within_card", "Diff stays within the card's files"},
    {"files_changed", "Files changed"},
    {"command_log", "Command log"},
    {"test_output", "Test output from a local run"},
    {"test_exit", "Test exit status"},
    {"no_push", "No push"},
    {"scan", "Scan and its match count"},
    {"change", "The change"},
    {"sandbox", "The sandbox"},
    {"rollback", "Rollback written beforehand"},
    {"actor", "Who acted"},
    {"outcome", "The outcome"},
    {"guard_calls", "Guard's call log"},
    {"review", "Review"},
});

using ClaimId = TableId<claimKinds>;

struct Claim {
    ClaimId id;
    ClaimState state;
    /// One line without a full stop, with values between backticks.
    std::string detail;
};

/// Said wherever claims are shown.
inline constexpr std::string_view claimLegend = "Verified means Jobgate recomputed it; attested means someone says so. "
                                                "Hashes show that a file has not changed, not that it is true.";

struct PacketReview {
    std::string reviewer;
    bool approves = false;
    std::string comment;
    /// ISO 8601, in UTC, by the reviewer's own clock.
    std::string time;
    /// Whether the reviewer had rerun its test and seen it pass; nothing if the review does not say.
    std::optional<bool> reran = {};
    /// Why it does not count.
    std::optional<std::string> fault = {};
    /// The same person has decided again since.
    bool isSuperseded = false;
    /// The allowed signers no longer say whose key it was.
    bool isNameless = false;
    bool isOfAnotherStatement = false;
    /// Whose signature fits it, even where it does not count.
    std::optional<Signer> signer = {};
    /// Of its file, by which an approval in another packet names the rejections that it takes back.
    std::string sha256 = {};
    std::vector<std::string> takesBack = {};
    /// For a rejection of the same diff in another packet of the job: that packet's path.
    std::string madeIn = {};

    bool stands() const { return !fault && !isSuperseded; }

    /// "Approved by `a@corp.example`, who reran its test".
    std::string decision() const;
};

enum class ReviewState { Awaiting, Approved, Rejected };

/// As in JSON: `awaiting`.
std::string_view nameOf(ReviewState state);

/// What became of a packet that a later one has superseded.
struct EarlierPacket {
    std::string path;
    /// As `Verification::outcome` gives it.
    std::string outcome;
};

/// Everything that Jobgate has to say about one packet. Its text is masked and printable, but for `packet`,
/// `jobPath`, `signer` and `changedFiles`, which go through `safeText`.
struct Verification {
    Packet packet;
    /// The packet's path from the root, and its job's id.
    std::string path = {};
    std::string jobId = {};
    /// The job's card in the workspace, as in `Verdict::path`; empty if that is not known.
    std::string jobPath = {};
    /// The card's title and ticket today, and the goal of the packet's own copy; each in one line, and may be empty.
    std::string title = {};
    std::string ticket = {};
    std::string goal = {};
    std::optional<Venue> venue = {};
    std::string author = {};
    /// ISO 8601, in UTC; may be empty.
    std::string recorded = {};
    std::string baseCommit = {};
    /// Empty for a hand-made packet.
    std::string statementHash = {};
    /// The test command as it would be typed; empty if none is recorded.
    std::string command = {};

    PacketStatus status = PacketStatus::Failed;
    /// One sentence that says why it has its status.
    std::string summary = {};
    /// What has changed since; empty for a fresh packet.
    std::string staleReason = {};
    /// A closed job's packet is judged as of its own day, so it is never stale, and needs the approvals of that day.
    bool isJobClosed = false;
    /// For such a one: what completes "The packet " if its job were open and it would not pass; else empty.
    std::string faultIfReopened = {};
    /// The worst first.
    std::vector<Claim> claims = {};
    /// Nothing unless it has a signature that fits.
    std::optional<Signer> signer = {};
    /// Oldest first.
    std::vector<PacketReview> reviews = {};
    /// Rejections of its diff that stand in the job's other packets.
    std::vector<PacketReview> otherRejections = {};
    /// This clone lacks history in which a deleted one could be.
    bool mayLackRejections = false;
    std::vector<ChangedFile> changedFiles = {};
    /// Without files unless it has a diff that applies.
    ChangeDigest change = {};
    /// Or customer records; in its own files, or in those that were sent.
    bool holdsSecret = false;

    std::size_t requiredApprovals = 0;
    /// The path of its job's latest packet; empty for the latest.
    std::string supersededBy = {};
    /// Those that it supersedes, the newest first. Only `noteEarlierPackets` sets this and the next.
    std::vector<EarlierPacket> earlier = {};
    /// It has no say in an exit status: its job's latest packet is judged beside it, and it holds no secret.
    bool yieldsToLatest = false;

    /// The error is a sentence.
    Result<Done> canRerun = Error{"It records no test"};
    bool wasRerun = false;
    /// What masks its parts: that of its job's policy.
    Scanner scanner = Scanner::builtIn();

    bool isStale() const { return !staleReason.empty(); }
    /// Null if the packet does not owe it.
    const Claim* claim(ClaimId id) const;
    std::size_t count(ClaimState state) const;
    /// The latest approval that stands, unless a rejection does too; else null.
    const PacketReview* approval() const;

    /// The latest rejection that stands, here or of the same diff in another packet; else null.
    const PacketReview* rejection() const;

    /// Its own, after the rejections that it has from other packets.
    std::vector<PacketReview> allReviews() const;

    /// How many people's approvals of this very statement stand.
    std::size_t approvalCount() const;
    /// At least one, and as many as the policy asks.
    bool hasItsApprovals() const;
    bool isShortOfApprovals() const { return approvalCount() < requiredApprovals; }
    /// "1 of 2 approvals"; empty where the policy asks for none, or no approval could make it pass.
    std::string approvalTally() const;

    /// Approved once it is sound and has its approvals. One rejection outweighs them all.
    ReviewState reviewState() const;
    /// Complete, fresh, not rejected, and not short of approvals.
    bool passes(bool acceptAttested) const;
    /// In a few words that follow its name: "failed", "was rejected", "holds a secret".
    std::string outcome() const;
    /// "Signed by `a@corp.example`, an allowed signer", or "Unsigned".
    std::string signedBy() const;
};

/// Orders the claims, and sets the status and the summary from them.
void conclude(Verification& verification);

/// `later`, with the outcome of `earlier`'s rerun for as long as the same test would run on the same files.
Verification keepingRerun(const Verification& earlier, Verification later);

} // namespace jobgate
