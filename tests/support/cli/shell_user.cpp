#include "support/cli/shell_user.h"

#include "base/text.h"
#include "support/cli/run_jobgate.h"

namespace jobgate::test {

ShellUser::ShellUser()
{
    m_home.write(".gitconfig", "[user]\nname = Dev\nemail = dev@corp.example\n[init]\ndefaultBranch = main\n"
                               "[protocol \"file\"]\nallow = always\n");
}

ShellUser::Reply ShellUser::run(std::vector<std::string> command, const Environment& variables) const
{
    const std::string home = m_home.path();
    const std::string programs = std::filesystem::path(jobgateProgram()).parent_path();
    // Nothing of whoever runs the tests but the PATH.
    Environment environment = variables;
    environment.insert({{"LANG", "C.UTF-8"},
                        {"HOME", home},
                        {"PATH", concat(home, "/bin:", programs, ":", qgetenv("PATH").toStdString())}});
    // So that the command is looked up on that PATH.
    command.insert(command.begin(), "env");

    Reply reply;
    const auto keep = [&](std::string_view part) {
        reply.output += part;
        return true;
    };
    const auto result = runProcess({std::move(command), home, std::move(environment)}, {.onOutput = keep});
    if (!result)
        throw std::runtime_error(result.error().message);
    reply.status = result->exitStatus;
    return reply;
}

std::string ShellUser::prepare(const std::string& script) const
{
    const Reply reply = run({"bash", "-ec", script});
    if (reply.status != 0)
        throw std::runtime_error(concat(script, "\nfailed:\n", reply.output));
    return std::string(trimmed(reply.output));
}

void ShellUser::install(const std::string& name, const std::string& script) const
{
    m_home.write(concat("bin/", name), concat("#!/bin/sh\n", script, "\n"));
    std::filesystem::permissions(m_home.path() / "bin" / name, std::filesystem::perms::owner_all);
}

} // namespace jobgate::test
