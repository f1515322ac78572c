#pragma once

#include "changes/draft.h"
#include "changes/impact.h"
#include "changes/policy_lint.h"
#include "console/details.h"
#include "console/snapshot.h"
#include "evidence/signing/signer_list.h"

namespace jobgate::console {

/// A folder that has a policy, or that holds cards and could have one.
struct PolicyFolder {
    std::string path;
    std::size_t jobs = 0;
    /// How many teams' folders it is in, its own included.
    int depth = 0;
};

struct FileDiff {
    std::string path;
    std::vector<DiffLine> lines;
};

/// The workspace as it would be with a draft saved. It never changes once made.
struct PolicyState {
    PolicyState(SnapshotPtr checked, ChangeReview judged);

    SnapshotPtr snapshot;
    ChangeReview review;
    EntryUsage usage;
    PolicyLint lint;
    Policy builtIn;
    /// The built-in layer, any company's, the one at the root, then the teams as a tree.
    std::vector<PolicyFolder> folders;
    std::vector<FileDiff> diffs;
    /// Why the draft could not be judged; `review` is then of the saved policy.
    std::string trouble;
    SignerList signers;
    /// The snapshot's findings that an exception would name by a fingerprint, under that.
    StringMap<std::vector<Occurrence>> scanFindings;
    /// The jobs whose outcome the draft changes, by their full paths.
    StringMap<const Verdict*> rejudged;
    /// As `companyFileOf` gives it.
    std::string companyFile;
    /// The policy at its root is the company's, for other repositories that are open.
    bool isCompanySource = false;
    /// For a draft of the company's policy, in its layer or its clone: its review in each other repository that extends
    /// it, whose impact is in `review` too, and a sentence on each that could not take it.
    SnapshotPtr whole;
    std::vector<ChangeReview> elsewhere;
    std::vector<std::string> refusals;
    /// The jobs of those repositories that use an entry of the company's, by its key and normal value.
    std::map<std::pair<std::size_t, std::string_view>, JobList> usesElsewhere;

    void noteRejudged(const Rejudged& judged);
    /// The layer that other repositories may be under: the company's, or in its clone the one at the root.
    std::string_view sharedFolder() const;

    /// Whether saving the draft would rid one of the snapshot's jobs of a cause.
    bool clears(const Cause& cause, const Verdict& job) const;
};

using PolicyStatePtr = std::shared_ptr<const PolicyState>;

/// Judges from memory; call it off the UI thread. `whole` is `snapshot`, or joins it with others. Null if it was
/// cancelled.
PolicyStatePtr makePolicyState(const SnapshotPtr& snapshot, const SnapshotPtr& whole,
                               const std::vector<FileChange>& changes, Progress& progress);

FileDiff diffOf(const FileChange& change, const PolicyTree& before, const PolicyTree& after);

/// Those that become ready are what a reviewer must not miss.
void putReadyFirst(std::vector<JobFlip>& flips);

/// A failure as a message, with the first place at fault.
QString describeRefusal(const Failure& failure);

/// One layer of a state.
struct LayerView {
    PolicyStatePtr state;
    /// `builtInPolicyPath` for the built-in layer.
    std::string folder;

    bool isBuiltIn() const;
    const Policy& policy() const;
    /// Without the draft.
    const Policy& savedPolicy() const;
    /// The layer with the draft, and as it is on disk; null where the folder has no policy.
    const Layer* own() const;
    const Layer* saved() const;
    /// "Built in", "Organisation", "web".
    QString name() const;
    /// "Built in", "Organisation", "Team web".
    QString title() const;
    /// The view of the layer that `layer` is.
    LayerView of(const Layer& layer) const;
    /// Those in this layer's folder.
    std::vector<const Verdict*> jobsUsing(const PolicyEntry& entry) const;
    /// Text from a policy: masked and printable.
    QString text(std::string_view written) const;
    /// Where the scan found the value that an exception names by its fingerprint: its file, or else the place for the
    /// first card that it covers. Empty if there is none.
    QString foundAt(const PolicyEntry& exception) const;
    /// It knows the policy's own secret patterns.
    PlaceHandle handle(const Place& place) const;
};

} // namespace jobgate::console
