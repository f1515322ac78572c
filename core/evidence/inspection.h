#pragma once

#include "card/card.h"
#include "evidence/evidence_workspace.h"
#include "evidence/test_run.h"
#include "evidence/verification.h"

// The steps of verifying one packet.
namespace jobgate {

struct Inspection {
    const EvidenceWorkspace& workspace;
    Verification result;
    /// Today's, for the packet's job.
    std::shared_ptr<const Policy> policy = workspace.organisation();
    /// The packet's card, if it can be read, and the files that it lists.
    std::optional<Card> card = {};
    std::set<std::string> listed = {};
    /// The commit to test, and the diffs to apply there, once they are known to apply.
    std::string testCommit = {};
    std::vector<Patch> testPatches = {};

    const Packet& packet() const { return result.packet; }
    const Account& account() const { return result.packet.account; }
    /// Adds a claim, or replaces it. `detail` is masked here.
    void claim(ClaimId id, ClaimState state, std::string_view detail);
    /// The stored file for a part, unless it is absent or empty.
    const Subject* filled(Part part) const;
};

/// The card, the route and staleness. It comes first, since it finds the policy and the venue.
void inspectJob(Inspection& inspection);
/// Hashes and residue.
void inspectFiles(Inspection& inspection);
/// The signature, then the reviews.
void inspectSignatures(Inspection& inspection);
/// The files sent, and the diff.
void inspectDiff(Inspection& inspection);
/// What a remote venue owes beside its diff.
void inspectRemoteRun(Inspection& inspection);
void inspectLocalScan(Inspection& inspection);
void inspectSandboxRun(Inspection& inspection);
void inspectCallLog(Inspection& inspection);

/// Whether a key is the one that signed the packet, or goes by its author's name.
bool isAuthor(const Signer& reviewer, const Verification& packet);

/// "`a`, `b` and 3 more".
template <typename Range>
std::string someOf(const Range& names)
{
    constexpr std::size_t most = 3;
    std::vector<std::string> quoted;
    for (const auto& name : names) {
        if (quoted.size() < most)
            quoted.push_back(quote(name));
    }
    return joined(quoted, ", ") + (names.size() > most ? concat(" and ", names.size() - most, " more") : "");
}

} // namespace jobgate
