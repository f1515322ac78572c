#include "base/text.h"
#include "cli/support/job_names.h"
#include "sprint/cards/card_changes.h"
#include "sprint/stages/latest_packets.h"
#include "sprint/stages/stage.h"
#include "workspace/scope.h"

namespace jobgate::cli {
namespace {

struct CloseOptions {
    WorkspaceOptions workspace;
    std::vector<std::string> cards;
};

std::string closedLine(const std::string& card, const StringMap<LatestPacket>& latest)
{
    const std::string start = "Closed " + printable(card);
    const auto own = latest.find(card);
    if (own == latest.end())
        return start + ", which has no packet.\n";
    const Verification& packet = own->second.packet;
    const MergeState& merge = own->second.merge;
    if (const Closing closing = closingWith(packet, merge); closing != Closing::Unmerged)
        return concat(start,
                      closing == Closing::Merged ? ", merged into " + safeQuote(merge.mergedInto, packet.scanner) : "",
                      ".\n");
    const std::string fault = whyItNeedsWork(packet, merge);
    return concat(start, " without its change: ", quote(packet.path), " ", fault.empty() ? "is not merged" : fault,
                  ". `jobgate reopen` undoes this.\n");
}

template <bool Closes>
int runClose(const CloseOptions& options, const Session& session)
{
    const auto cards = pathsMeantBy(options.cards, options.workspace, session);
    if (!cards)
        return session.fail(cards.error());
    CheckRequest request = options.workspace.request(*cards, session);
    const auto scope = scopeOf(request);
    if (!scope)
        return session.fail(scope.error());
    const auto jobs = jobsNamedBy(request);
    if (!jobs)
        return session.fail(jobs.error());
    std::vector<std::string> paths;
    for (const Verdict& job : *jobs) {
        if (job.isClosed() != Closes)
            paths.push_back(job.path);
    }
    const auto changes = Closes ? closedJobs(scope->root, paths, request.asOf) : reopenedJobs(scope->root, paths);
    if (const auto written = changes ? writeChanges(scope->root, *changes) : changes.error(); !written)
        return session.fail({written.error().message});

    request.root = scope->root;
    Progress progress;
    const auto latest = Closes ? latestPacketsOf({paths.begin(), paths.end()}, request, progress) : Failure();
    for (const Verdict& job : *jobs) {
        if (job.isClosed() == Closes)
            session.out.text << printable(job.path) << (Closes ? " is closed already.\n" : " is not closed.\n");
        else if (latest)
            session.out.text << closedLine(job.path, *latest);
        else
            session.out.text << (Closes ? "Closed " : "Reopened ") << printable(job.path) << ".\n";
    }
    return 0;
}

} // namespace

void addClose(Commands& commands)
{
    for (auto [command, options] :
         {commands.add(commands.app, "close", "End a job, so that it is no longer checked or run", runClose<true>),
          commands.add(commands.app, "reopen", "Undo `close`", runClose<false>)}) {
        command.add_option("CARD", options.cards, "The jobs' cards, names or tickets")
            ->type_name("")
            ->required()
            ->check(notEmpty());
        options.workspace.addTo(command);
    }
}

} // namespace jobgate::cli
