#include "cli/command_line.h"

#include "base/names.h"
#include "base/text.h"
#include "cli/commands.h"

namespace jobgate::cli {
namespace {

/// Why the first argument is no command, if it is meant as one.
std::optional<Failure> unknownCommand(const CLI::App& app, const std::vector<std::string>& arguments)
{
    std::vector<std::string_view> names;
    for (const CLI::App* command : app.get_subcommands({}))
        names.emplace_back(command->get_name());
    if (arguments.front().starts_with('-') || std::ranges::find(names, arguments.front()) != names.end())
        return std::nullopt;
    const std::string_view meant = closestName(arguments.front(), names);
    return Failure{concat(quote(arguments.front()), " is not a command; ",
                          meant.empty() ? "`jobgate --help` lists them" : concat("did you mean ", quote(meant), "?"))};
}

} // namespace

int runCommandLine(std::vector<std::string> arguments, const Session& session)
{
    CLI::App app("Decides, offline, where each AI agent job may run.", "jobgate");
    app.set_version_flag("--version", "jobgate " JOBGATE_VERSION);
    app.require_subcommand(1);
    Commands commands{app, session};
    for (const auto add : {addCheck, addRoute, addPreflight, addPlan, addScan, addBundle, addPolicy, addPacket,
                           addGuard, addExplain, addNew, addInit})
        add(commands);
    app.footer("To look around: jobgate init --example demo && cd demo && jobgate check");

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
    } catch (const CLI::ParseError& error) {
        const std::string command =
            app.get_subcommands().empty() ? "" : app.get_subcommands().front()->get_name() + " ";
        return session.fail({concat(printable(error.what()), "; see `jobgate ", command, "--help`")});
    } catch (const std::exception& error) {
        return session.fail({concat("could not go on: ", printable(error.what()))});
    }
    return session.out.text.flush() ? commands.exitStatus : session.fail({"cannot write to standard output"});
}

} // namespace jobgate::cli
