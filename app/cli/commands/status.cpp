#include "cli/commands/commands.h"
#include "cli/support/job_names.h"
#include "cli/support/progress_bar.h"
#include "cli/support/report_options.h"
#include "cli/support/validators.h"
#include "cli/support/workspace_options.h"
#include "sprint/stages/sprint_status.h"

namespace jobgate::cli {
namespace {

struct SprintStatusOptions {
    WorkspaceOptions workspace;
    std::vector<std::string> paths;
    ReportOptions report;
};

int runSprintStatus(const SprintStatusOptions& options, const Session& session)
{
    const auto paths = pathsMeantBy(options.paths, options.workspace, session);
    const CheckRequest request = options.workspace.request(paths ? *paths : options.paths, session);
    const Reporter reporter(options.report, request, session);
    if (!paths)
        return reporter.fail(paths.error());
    const RepositorySet set = repositoriesOf(request, Progress());
    const auto report = checkEach(set, ProgressBar(session.err, "Checking").progress());
    if (!report || report->cardCount() == 0)
        return reporter.fail(report ? noCardFound(*report) : report.error());
    const auto status = statusOf(*report, set, ProgressBar(session.err, "Verifying").progress());
    if (!status)
        return reporter.fail(status.error());
    for (const std::string& gap : status->gapsInHistory)
        session.err.text << session.err.style(Tone::Warn, gap + ".") << "\n";
    const bool missesAny = std::ranges::any_of(status->jobs, &Verdict::isBrokenRepository, &StagedJob::job);
    return reporter.deliver(statusFormats(), *status, missesAny ? couldNotRun : 0);
}

} // namespace

void addStatus(Commands& commands)
{
    auto [command, options] =
        commands.add(commands.app, "status", "Say how far each job has come, from open to done", runSprintStatus);
    command
        .add_option("PATH", options.paths,
                    "Jobs, folders, repositories or a folder of clones; by default cards/ and agent/plans/")
        ->type_name("")
        ->check(notEmpty());
    options.report.addTo(command, statusFormats());
    options.workspace.addTo(command);
    command.footer("Exit status: 0 whatever the stages; 2 no card found, a repository not checked, or could not run.");
}

} // namespace jobgate::cli
