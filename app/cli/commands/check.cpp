#include "base/text.h"
#include "cli/support/progress_bar.h"
#include "cli/support/report_options.h"

namespace jobgate::cli {
namespace {

struct CheckOptions {
    WorkspaceOptions workspace;
    std::vector<std::string> paths;
    ReportOptions report;
    std::string require;
    std::string since;
    bool allowsEmpty = false;
};

int runCheck(const CheckOptions& options, const Session& session)
{
    CheckRequest request = options.workspace.request(options.paths, session);
    request.since = options.since;
    const Reporter reporter(options.report, request, session);
    const auto report = checkEach(repositoriesOf(request, Progress()), ProgressBar(session.err, "Checking").progress());
    if (!report)
        return reporter.fail(report.error());
    if (report->cardCount() == 0 && !options.allowsEmpty)
        return reporter.failAsEmpty(reportFormats(), *report, noCardFound(*report));

    const Summary summary = report->summary;
    const bool missesRemote = !options.require.empty() && summary.count(Status::Local) > 0;
    const auto namesClosed = [](const ReportPtr& part) {
        return std::ranges::find_first_of(part->closed, part->paths, {}, &Verdict::path) != part->closed.end();
    };
    const bool wouldSendClosed =
        !options.require.empty() && (report->jobs.empty() || std::ranges::any_of(report->parts, namesClosed));
    const int refusal = summary.count(Status::Blocked) > 0 || missesRemote || wouldSendClosed ? 1 : 0;
    const int status =
        reporter.deliver(reportFormats(), *report, summary.count(Status::Invalid) > 0 ? couldNotRun : refusal);
    if (missesRemote)
        session.err.text << "jobgate: --require remote was given, but "
                         << counted(summary.count(Status::Local), "job stays", "jobs stay") << " local\n";
    if (wouldSendClosed)
        session.err.text << "jobgate: --require remote was given, but "
                         << counted(report->closed.size(), "job is", "jobs are") << " closed\n";
    // The process ends without destructors. Freeing every verdict, on one core, would add a twentieth to the time.
    static thread_local std::vector<ReportPtr> leftToExit;
    leftToExit = report->parts;
    return status;
}

} // namespace

void addCheck(Commands& commands)
{
    auto [command, options] =
        commands.add(commands.app, "check", "Judge cards and plans, and say where each may run", runCheck);
    command
        .add_option("PATH", options.paths,
                    "Cards, folders, repositories or a folder of clones; by default cards/ and agent/plans/")
        ->type_name("")
        ->check(notEmpty());
    options.report.addTo(command, reportFormats());
    command
        .add_option("--require", options.require,
                    "Exit 1 for a job that stays local, too; for a launcher that is about to send it")
        ->type_name("")
        ->check(oneOfWords({"remote"}));
    command.add_option("--since", options.since, "Also compare each job with what it was at this git ref")
        ->type_name("REF")
        ->check(notEmpty());
    command.add_flag("--allow-empty", options.allowsEmpty, "Exit 0 where there is no card; for hooks and CI")
        ->excludes("--require");
    options.workspace.addTo(command);
    command.footer(
        "Exit status: 0 all ready, local or closed; 1 some blocked; 2 some invalid, no card found, or could not run.");
}

} // namespace jobgate::cli
