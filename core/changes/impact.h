#pragma once

#include "changes/usage.h"
#include "policy/diff.h"
#include "workspace/check.h"

namespace jobgate {

/// A job whose status differs between two policies. Its path and id, like the files' paths, are full ones.
struct JobFlip {
    std::string path;
    std::string id;
    /// Empty where `ignore` hides the job.
    std::optional<Status> before;
    std::optional<Status> after;
};

/// As in JSON: a status, or `ignored`.
std::string_view nameOf(const std::optional<Status>& status);

/// What a change of policy means, and what it does to the jobs as they are.
struct PolicyImpact {
    std::vector<PolicyChange> changes;
    /// In the order of their paths, as are the files.
    std::vector<JobFlip> flips;
    /// Files that a remote runner would be sent, and was not before.
    std::vector<std::string> exposedFiles;
    /// Files that would no longer leave.
    std::vector<std::string> withheldFiles;
    Summary before;
    Summary after;

    /// Whether any change widens, or a job that was held back is now ready.
    bool widens() const;
};

/// A report's jobs under other policies. A job with the same status, venue, files and causes as before has the report's
/// own verdict, so the report must outlive this.
struct Rejudged {
    std::shared_ptr<const PolicyTree> policies;
    JobList jobs;
    /// Holds the verdicts that were made anew, which may lack their messages and runtime values.
    Verdicts fresh = {};
    /// By job, where its verdict names the entries of the report's policies; may be empty.
    std::vector<std::optional<UsedEntries>> usedInstead = {};

    EntryUsage usage() const { return EntryUsage(jobs, usedInstead); }
};

struct ChangeReview : Rejudged {
    PolicyImpact impact;
};

/// Judges a report that was made with `keepCards` again, under unsaved policy files. Only the jobs that those govern
/// are judged, and no card is read unless `ignore` changed. Fails on an invalid policy, or cancellation.
Result<ChangeReview, Failure> reviewChange(const Report& report, const PolicyTexts& texts, Progress& progress);

/// What the policies of a report made with `keepCards` change, against those at a git ref. The policies and jobs that
/// it gives are those of the ref.
Result<ChangeReview, Failure> reviewSince(const Report& report, const std::string& ref, Progress& progress);

/// What the request's policies change, against those at a git ref. A request without paths also takes in every
/// folder whose policy has changed.
Result<PolicyImpact, Failure> impactSince(CheckRequest request, const std::string& ref, Progress& progress);

} // namespace jobgate
