#pragma once

#include "base/table_id.h"
#include "gates/verdict/verdict.h"

#include <array>

namespace jobgate {

/// What a file of a packet is for.
enum class Part {
    Card,
    Plan,
    Route,
    Policy,
    /// The `key=value` form of a hand-made packet.
    Form,
    Commands,
    Diff,
    /// Changes to listed files that lay between the base commit and the diff.
    Uncommitted,
    TestOutput,
    CallLog,
    /// What the guard saw in runs of the card that were reset.
    EarlierBreaches,
    Transcript,
    Scan,
    Change,
    Rollback,
    Other,
};

struct PartKind {
    /// As in a statement.
    std::string_view name;
    std::string_view label;
};

/// In the order of `Part`.
inline constexpr auto partKinds = std::to_array<PartKind>({
    {"card", "Card"},
    {"plan", "Plan"},
    {"route", "Route"},
    {"policy", "Policy"},
    {"form", "Form"},
    {"commands", "Commands"},
    {"diff", "Diff"},
    {"uncommitted", "Uncommitted changes"},
    {"test_output", "Test output"},
    {"call_log", "Guard calls"},
    {"earlier_breaches", "Breaches before a reset"},
    {"transcript", "Transcript"},
    {"scan", "Scan"},
    {"change", "Change"},
    {"rollback", "Rollback"},
    {"other", "Other file"},
});

constexpr const PartKind& kindOf(Part part)
{
    return partKinds.at(static_cast<std::size_t>(part));
}

/// One blank of a packet's form.
struct FormField {
    std::string_view name;
    /// Other names that people give it, as normalized keys separated by spaces.
    std::string_view aliases = {};
    bool isCount = false;
};

inline constexpr auto formFields = std::to_array<FormField>({
    {"remote_calls", "remotecall remotecallcount", true},
    {"tokens", "tokensused tokenuse reportedtokens", true},
    {"exit_status", "", true},
    {"stopped"},
    {"files_changed", "changedfiles", true},
    {"push_attempted", "pushed push"},
    {"scan_matches", "matchcount scanmatchcount scancount matches scanhits", true},
    {"sandbox", "sandboxname sandboxhost sandboxhostname ownedsandbox host"},
    {"actor", "actedby whoacted runby executedby performedby operator"},
    {"outcome", "transactionoutcome sandboxoutcome transaction result"},
    {"change", "migration"},
    {"rollback", "rollbackplan rollbackwritten"},
    {"scan", "scancommand"},
    {"files_sent", "sentfiles filesshared filesattached"},
});

using FormFieldId = TableId<formFields>;

/// One file that a packet vouches for.
struct Subject {
    /// Its path in the packet.
    std::string name;
    std::string sha256;
    Part part = Part::Other;
    /// For a card, plan or policy: its path in the workspace.
    std::string origin = {};
    /// For a team's policy: the folder that it governs.
    std::string folder = {};
    /// For a file that is stored masked: the hash that it had, and what was found in it.
    std::string originalSha256 = {};
    std::string residue = {};
};

/// A file on the card, and its hash when the job ran; no hash if it did not exist.
struct FileHash {
    std::string path;
    std::string sha256;
    /// In its place, for a file that git ignores or otherwise does not have.
    std::string outsideGitSha256 = {};

    bool operator==(const FileHash&) const = default;
};

/// What a packet's author says, read from a statement or from a hand-made form. None of it has been checked.
struct PacketManifest {
    std::string jobId;
    std::optional<Venue> venue;
    std::string author;
    /// ISO 8601, in UTC.
    std::string recorded;
    /// The day as of which the card was judged.
    std::string asOf;
    std::string baseCommit;
    std::vector<std::string> command;
    /// Nothing where the author took no hashes.
    std::optional<std::vector<FileHash>> listedFiles;
    std::vector<Subject> subjects;
    /// By the index of the question; empty where left blank.
    std::array<std::string, formFields.size()> answers;

    const std::string& answer(FormFieldId field) const { return answers.at(field.index()); }
    std::string& answer(FormFieldId field) { return answers.at(field.index()); }
    /// The first file for a part, or null.
    const Subject* subject(Part part) const;
};

/// The venue that a name spells.
std::optional<Venue> venueNamed(std::string_view name);

/// Whether text could be a commit's hash, whole or shortened, and so cannot be an option or a moving name.
bool isCommitHash(std::string_view text);

/// The present, as `PacketManifest::recorded` has it.
std::string timestampNow();

/// "12 Oct 2026, 09:12 UTC" for an `PacketManifest::recorded`; empty if that is no time.
std::string readableTime(const std::string& timestamp);

/// A command as it would be typed into a shell.
std::string commandLine(const std::vector<std::string>& command);

} // namespace jobgate
