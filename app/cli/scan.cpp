#include "cli/progress_bar.h"
#include "cli/workspace_options.h"
#include "report/scan_report.h"

namespace jobgate::cli {
namespace {

struct ScanOptions {
    WorkspaceOptions workspace;
    std::vector<std::string> paths;
    std::string format = "text";
};

int runScan(const ScanOptions& options, const Session& session)
{
    const auto report =
        scanPaths(options.workspace.request(options.paths, session), ProgressBar(session.err, "Scanning").progress());
    if (!report)
        return session.fail(report.error());
    if (options.format == "json")
        writeScanJson(session.out.text, *report);
    else
        writeScanText(session.out.text, *report, session.out.style);
    session.out.text.flush();

    if (!report->findings.empty())
        return 1;
    return report->filesScanned > 0 ? 0
                                    : session.fail({"no file was scanned; name a file, or a folder that holds text"});
}

} // namespace

void addScan(Commands& commands)
{
    auto [command, options] =
        commands.add(commands.app, "scan", "Look for secrets and customer records in files", runScan);
    command.add_option("PATH", options.paths, "Files and folders")->type_name("")->required()->check(notEmpty());
    command.add_option("--format", options.format, "The report's format")
        ->type_name("NAME")
        ->check(oneOfWords({"text", "json"}));
    options.workspace.addTo(command);
    command.footer("Exit status: 0 clean; 1 findings; 2 nothing scanned, or could not run.");
}

} // namespace jobgate::cli
