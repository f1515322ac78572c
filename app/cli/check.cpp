#include "base/files.h"
#include "base/text.h"
#include "cli/progress_bar.h"
#include "cli/workspace_options.h"
#include "report/formats.h"

#include <fstream>

namespace jobgate::cli {
namespace {

struct CheckOptions {
    WorkspaceOptions workspace;
    std::vector<std::string> paths;
    std::string format = "text";
    std::string output;
    std::string require;
    std::string since;
};

Failure noCardFound(const Report& report)
{
    if (report.paths.empty()) {
        return {concat("no card found: ", printable(report.root.string()),
                       " has no cards/ or agent/plans/ folder; name a path, or start with `jobgate init`")};
    }
    return {concat("no card found in ", printable(joined(report.paths, ", ")),
                   "; a card is a .yaml, .yml or .json file, and `jobgate new NAME` writes one")};
}

std::optional<Failure> deliver(const Report& report, const CheckOptions& options, const Session& session)
{
    const ReportFormat& format = *std::ranges::find(reportFormats(), options.format, &ReportFormat::name);
    if (options.output.empty()) {
        format.write(session.out.text, report, session.out.style);
        session.out.text.flush();
        return std::nullopt;
    }
    const std::filesystem::path path = session.currentFolder / options.output;
    if (isInputOf(report, path))
        return Failure{
            concat(printable(options.output), " is read as a card, a plan or a policy; write the report elsewhere")};
    std::ofstream file(path, std::ios::binary);
    format.write(file, report, {});
    if (file.close(); !file)
        return Failure{
            concat("cannot write ", printable(options.output), ": ", causeOf({errno, std::generic_category()}))};
    return std::nullopt;
}

int runCheck(const CheckOptions& options, const Session& session)
{
    CheckRequest request = options.workspace.request(options.paths, session);
    request.since = options.since;
    auto report = check(request, ProgressBar(session.err, "Checking").progress());
    if (!report)
        return session.fail(report.error());
    if (const auto failure = deliver(*report, options, session))
        return session.fail(*failure);

    const Summary summary = report->summary;
    const bool missesRemote = !options.require.empty() && summary.count(Status::Local) > 0;
    if (report->jobs.empty())
        return session.fail(noCardFound(*report));
    if (missesRemote)
        session.err.text << "jobgate: --require remote was given, but "
                         << counted(summary.count(Status::Local), "job stays", "jobs stay") << " local\n";
    session.leftover = std::make_shared<const Report>(std::move(*report));
    if (summary.count(Status::Invalid) > 0)
        return couldNotRun;
    return summary.count(Status::Blocked) > 0 || missesRemote ? 1 : 0;
}

} // namespace

void addCheck(Commands& commands)
{
    std::vector<std::string> formats(reportFormats().size());
    std::ranges::transform(reportFormats(), formats.begin(), &ReportFormat::name);
    auto [command, options] =
        commands.add(commands.app, "check", "Judge cards and plans, and say where each may run", runCheck);
    command.add_option("PATH", options.paths, "Cards and folders; by default cards/ and agent/plans/")
        ->type_name("")
        ->check(notEmpty());
    command.add_option("--format", options.format, "The report's format")
        ->type_name("NAME")
        ->check(CLI::IsMember(formats));
    command.add_option("--output", options.output, "Write the report to this file")
        ->type_name("FILE")
        ->check(notEmpty());
    command
        .add_option("--require", options.require,
                    "Exit 1 for a job that stays local, too; for a launcher that is about to send it")
        ->type_name("")
        ->check(oneOfWords({"remote"}));
    command.add_option("--since", options.since, "Also compare each job with what it was at this git ref")
        ->type_name("REF")
        ->check(notEmpty());
    options.workspace.addTo(command);
    command.footer(
        "Exit status: 0 all ready or local; 1 some blocked; 2 some invalid, no card found, or could not run.");
}

} // namespace jobgate::cli
