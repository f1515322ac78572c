#include "cli/command_line.h"

#include "base/names.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/reference/outline.h"
#include "cli/reference/outline_of.h"
#include "cli/support/masking_stream.h"
#include "policy/policy_secrets.h"
#include "report/about.h"

#include <poll.h>
#include <unistd.h>

namespace jobgate::cli {
namespace {

/// Why the leading arguments name no command, if they are meant to.
std::optional<Failure> unknownCommand(const CLI::App& parent, std::span<const std::string> arguments)
{
    std::vector<std::string_view> names;
    for (const CLI::App* command : parent.get_subcommands({})) {
        if (!arguments.empty() && command->get_name() == arguments.front())
            return unknownCommand(*command, arguments.subspan(1));
        names.emplace_back(command->get_name());
    }
    if (names.empty() || (!arguments.empty() && arguments.front().starts_with('-')))
        return std::nullopt;
    if (arguments.empty())
        return Failure{concat("`", commandPath(parent), "` needs one of these commands: ", joined(names, ", "))};
    const std::string_view meant = closestName(arguments.front(), names);
    return Failure{concat(quote(arguments.front()), " is not a command; ",
                          meant.empty() ? concat("`", commandPath(parent), " --help` lists them")
                                        : concat("did you mean ", quote(meant), "?"))};
}

const CLI::App& commandGiven(const CLI::App& app)
{
    return app.get_subcommands().empty() ? app : commandGiven(*app.get_subcommands().front());
}

Failure badUsage(const CLI::App& app, std::string_view fault, const Session& session)
{
    return {concat(safeText(fault, session.scanner), "; see `", commandPath(commandGiven(app)), " --help`")};
}

/// As after `| head`, which is no fault to tell anyone of.
bool readerHasGone()
{
    pollfd output{STDOUT_FILENO, 0, 0};
    return poll(&output, 1, 0) > 0 && (output.revents & POLLERR) != 0;
}

int parseAndRun(std::vector<std::string> arguments, const Session& session)
{
    CLI::App app("Decides, offline, where each AI agent job may run", "jobgate");
    app.formatter_fn([](const CLI::App* command, const std::string& /*name*/, CLI::AppFormatMode /*mode*/) {
        return helpText(outlineOf(*command));
    });
    app.set_help_flag("-h,--help", "Show this help");
    app.set_version_flag("--version", concat("jobgate ", programVersion()), "Show the version");
    app.require_subcommand(1);
    Commands commands{app, session};
    for (const auto add :
         {addCheck, addRoute, addPreflight, addPlan, addScan, addBundle, addPolicy, addRun, addPacket, addStatus,
          addApply, addClose, addGuard, addExplain, addNew, addImport, addInit, addDescriptions})
        add(commands);
    app.footer(
        "A job is described by a card, a YAML or JSON file under cards/, and judged by the policy in jobgate.yaml. "
        "`jobgate COMMAND --help` says more.\n"
        "To look around: jobgate init --example demo && cd demo && jobgate check");

    if (arguments.empty()) {
        session.err.text << app.help();
        return couldNotRun;
    }
    if (const auto failure = unknownCommand(app, arguments))
        return session.fail(*failure);
    try {
        std::ranges::reverse(arguments);
        app.parse(arguments);
    } catch (const CLI::Success& request) {
        app.exit(request, session.out.text, session.err.text);
    } catch (const CLI::ExtrasError&) {
        // CLI11's own message lists them backwards.
        return session.fail(badUsage(app, concat("did not expect `", joined(app.remaining(true), " "), "`"), session));
    } catch (const CLI::ParseError& error) {
        return session.fail(badUsage(app, error.what(), session));
    } catch (const std::exception& error) {
        return session.fail({concat("could not go on: ", printable(error.what()))});
    }
    if (session.out.text.flush())
        return commands.exitStatus;
    return readerHasGone() ? couldNotRun : session.fail({"cannot write to standard output"});
}

} // namespace

int runCommandLine(std::vector<std::string> arguments, const Session& session)
{
    // Any argument may be a path into a team's folder, whose policy has patterns of its own.
    std::set<std::filesystem::path> folders{session.currentFolder};
    for (std::string_view argument : arguments) {
        argument.remove_prefix(argument.starts_with("--") ? argument.find('=') + 1 : 0);
        if (contains(argument, "/"))
            folders.insert((session.currentFolder / argument).parent_path());
    }
    const Scanner around = scannerAround(folders);
    std::vector<std::string> secrets;
    for (const std::string& argument : arguments)
        std::ranges::move(secretsInName(argument, around), std::back_inserter(secrets));
    const Scanner scanner = around.knowing(std::move(secrets));
    if (!scanner.known())
        return parseAndRun(std::move(arguments), {session.out, session.err, session.currentFolder, scanner});
    MaskingStream out(session.out.text, *scanner.known());
    MaskingStream err(session.err.text, *scanner.known());
    return parseAndRun(std::move(arguments), {{out, session.out.isTerminal, session.out.style},
                                              {err, session.err.isTerminal, session.err.style},
                                              session.currentFolder,
                                              scanner});
}

} // namespace jobgate::cli
