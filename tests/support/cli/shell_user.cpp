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
    ProcessRequest request{.command = {"env", "--ignore-environment", "LANG=C.UTF-8", concat("HOME=", home),
                                       concat("PATH=", home, "/bin:", programs, ":", qgetenv("PATH").toStdString())},
                           .folder = home};
    for (const auto& [name, value] : variables)
        request.command.push_back(concat(name, "=", value));
    std::ranges::move(command, std::back_inserter(request.command));

    Reply reply;
    request.onOutput = [&](std::string_view part) {
        reply.output += part;
        return true;
    };
    const auto result = runProcess(request);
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
