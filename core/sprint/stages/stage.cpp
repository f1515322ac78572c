#include "sprint/stages/stage.h"

#include "base/paths.h"
#include "base/text.h"
#include "changes/causes.h"
#include "policy/policy.h"
#include "scan/masking/mask.h"
#include "sprint/run_folder.h"
#include "sprint/run_plan.h"

#include <QDate>
#include <QLocale>

#include <numeric>

namespace jobgate {
namespace {

std::string closedNote(const Verdict& job, Closing closing)
{
    const QDate day = QDate::fromString(QString::fromStdString(*job.closedOn), Qt::ISODate);
    return concat("Closed", day.isValid() ? " " + QLocale::c().toString(day, u"d MMM yyyy").toStdString() : "",
                  std::array{"", ", merged", ", without its change"}.at(static_cast<std::size_t>(closing)));
}

std::string openNote(const Verdict& job)
{
    if (job.status == Status::Local)
        return job.reason;
    const std::size_t withheld = job.files.withheldCount();
    std::string onFiles = withheld == 0 ? "" : concat("; ", counted(withheld, "file"), " withheld");
    const bool listsNone = job.remoteMaySeeFiles() && job.files.size() == withheld;
    if (listsNone)
        onFiles = concat("; it lists no files", withheld == 0 ? "" : " that may leave", onFiles);
    if (!job.findings.empty()) {
        const Finding& first = job.findings.front();
        const std::string subject = first.content ? printable(fileName(first.content.path())) : subjectOf(first);
        return concat(first.severity == Severity::Waived ? "Allowed by an exception" : first.rule->title,
                      subject.empty() ? "" : ": " + quote(subject), listsNone ? onFiles : "");
    }
    if (const auto fault = job.runners.empty() ? std::nullopt : whyNotRunnable(job))
        return fault->message;
    return concat(job.runners.empty() ? "No runner for it yet" : "Can run now", onFiles);
}

std::pair<std::string, NextStep> whatWentWrong(const Verification& packet)
{
    if (const PacketReview* rejection = packet.rejection())
        return {"Rejected by " + quote(rejection->reviewer), NextStep::SeePacket};
    if (packet.status <= PacketStatus::Attested)
        return {"No longer applies; run it again", NextStep::SeePacket};
    if (const auto& run = packet.packet.manifest.run; run && run->outcome != runFinished)
        return {run->reason == stoppedByHand ? "Stopped by hand" : "Stopped: " + safeText(run->reason, packet.scanner),
                NextStep::SeeRun};
    const Claim& worst = packet.claims.front();
    if (worst.id == ClaimId("test_exit") && worst.state == ClaimState::Contradicted)
        return {"The test failed", NextStep::SeeOutput};
    return {worst.detail, NextStep::SeePacket};
}

std::pair<std::string, NextStep> whatIsLeft(const Verdict& job, const JobActivity& activity)
{
    const Verification& packet = *activity.packet;
    const auto branch = [&](std::string_view name) { return safeQuote(name, job.policy->scanner()); };
    const MergeState& merge = *activity.merge;
    if (!merge.mergedInto.empty())
        return {"Merged into " + branch(merge.mergedInto), NextStep::Close};
    const std::string approvals = packet.approvalTally();
    if (!packet.hasItsApprovals())
        return {approvals.empty() ? "Awaits approval" : approvals, NextStep::Review};
    if (!merge.branch.empty() && !merge.obstacle)
        return {"Ready to merge: " + branch(merge.branch), NextStep::SeePacket};
    if (merge.obstacle)
        return {merge.obstacle->kind == ApplyObstacle::Kind::Uncommitted ? "Tested on changes that are not committed"
                                                                         : "It " + merge.obstacle->message,
                NextStep::SeePacket};
    return {approvals.empty() ? counted(packet.approvalCount(), "approval") : approvals,
            checkApplicable(packet) ? NextStep::MakeBranch : NextStep::Close};
}

} // namespace

std::string_view nameOf(Stage stage)
{
    return std::array{"open", "running", "needs_work", "in_review", "approved", "done"}.at(
        static_cast<std::size_t>(stage));
}

std::string_view labelOf(Stage stage)
{
    return std::array{"Open", "Running", "Needs work", "In review", "Approved", "Done"}.at(
        static_cast<std::size_t>(stage));
}

std::string_view statusNameOf(const Verdict& job)
{
    return job.isClosed() ? "closed" : nameOf(job.status);
}

std::string_view labelOf(NextStep step)
{
    return std::array{"", "Watch", "See run", "See output", "See packet", "Review", "Make a branch", "Close job"}.at(
        static_cast<std::size_t>(step));
}

std::string whyItNeedsWork(const Verification& packet, const MergeState& merge)
{
    if (packet.status > PacketStatus::Attested || packet.rejection())
        return packet.outcome();
    return merge.obstacle && merge.obstacle->kind == ApplyObstacle::Kind::Conflict ? "no longer applies" : "";
}

Closing closingWith(const Verification& packet, const MergeState& merge)
{
    if (!merge.mergedInto.empty())
        return Closing::Merged;
    // An earlier packet's change may have been merged, which would leave a later run nothing to do.
    if (packet.changedFiles.empty())
        return Closing::None;
    const Claim* applies = packet.claim("diff_applies");
    const bool cannotTell = applies && applies->state == ClaimState::Missing && packet.status != PacketStatus::Failed &&
                            !packet.rejection();
    return cannotTell ? Closing::None : Closing::Unmerged;
}

JobProgress progressOf(const Verdict& job, const JobActivity& activity)
{
    const Verification* packet = activity.packet;
    const auto at = [&](Stage stage, std::pair<std::string, NextStep> standing) {
        return JobProgress{stage, std::move(standing.first), standing.second, packet ? packet->packet.path : ""};
    };
    if (job.isClosed()) {
        const Closing closing = packet ? closingWith(*packet, *activity.merge) : Closing::None;
        return {Stage::Done, closedNote(job, closing), NextStep::None, packet ? packet->packet.path : "", closing};
    }
    if (!activity.running.empty())
        return at(Stage::Running, {std::string(activity.running), NextStep::Watch});
    if (packet && packet->isStale() && !job.needsFixing())
        return at(Stage::Open, {"Its packet is out of date", NextStep::SeePacket});
    if (!packet || packet->isStale())
        return at(Stage::Open, {openNote(job), NextStep::None});
    if (!whyItNeedsWork(*packet, *activity.merge).empty())
        return at(Stage::NeedsWork, whatWentWrong(*packet));
    return at(packet->hasItsApprovals() ? Stage::Approved : Stage::InReview, whatIsLeft(job, activity));
}

void StageCounts::add(const Verdict& job, Stage stage, Closing closing)
{
    if (closing != Closing::None)
        ++(closing == Closing::Merged ? merged : unmerged);
    ++byStage.at(static_cast<std::size_t>(stage));
    if (stage != Stage::Done && job.needsFixing())
        ++(job.status == Status::Blocked ? blocked : invalid);
}

std::size_t StageCounts::total() const
{
    return std::reduce(byStage.begin(), byStage.end());
}

std::string StageCounts::closings() const
{
    return concat(merged > 0 ? concat(merged, " merged") : "", merged > 0 && unmerged > 0 ? ", " : "",
                  unmerged > 0 ? counted(unmerged, "closed without its change", "closed without their change") : "");
}

std::string StageCounts::headline() const
{
    std::vector<std::string> news;
    const auto tell = [&](std::size_t jobs, std::string_view one, std::string_view many) {
        if (jobs > 0 && news.size() < 2)
            news.push_back(counted(jobs, one, many));
    };
    tell(count(Stage::InReview), "awaits review", "await review");
    tell(blocked, "is blocked", "are blocked");
    tell(count(Stage::NeedsWork), "needs work", "need work");
    tell(count(Stage::Running), "is running", "are running");
    tell(count(Stage::Approved), "is approved", "are approved");
    tell(invalid, "is invalid", "are invalid");
    const std::size_t done = count(Stage::Done);
    return concat(done, " of ", counted(total(), "job"), done == 1 || total() == 1 ? " is" : " are", " done",
                  closings().empty() ? "" : concat(" (", closings(), ")"), news.empty() ? "" : "; ",
                  joined(news, " and "), ".");
}

} // namespace jobgate
