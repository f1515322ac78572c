#include "cli/mcp/server_process.h"

#include "base/text.h"
#include "system/files.h"

#include <array>
#include <csignal>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

namespace jobgate::cli {
namespace {

using namespace std::chrono_literals;

bool openPipe(Descriptor& readEnd, Descriptor& writeEnd)
{
    std::array ends{-1, -1};
    const bool opened = pipe2(ends.data(), O_CLOEXEC) == 0;
    readEnd = Descriptor(ends[0]);
    writeEnd = Descriptor(ends[1]);
    return opened;
}

[[noreturn]] void keepGroup(int lifeline)
{
    std::signal(SIGTERM, SIG_IGN);
    dup2(lifeline, STDIN_FILENO);
    closefrom(STDIN_FILENO + 1);
    for (char byte = 0; read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR;) {
    }
    kill(-getpid(), SIGKILL);
    _exit(0);
}

} // namespace

bool ServerProcess::startKeeper()
{
    Descriptor watched;
    m_keeper = openPipe(watched, m_lifeline) ? fork() : -1;
    if (m_keeper == 0)
        keepGroup(watched.number());
    return m_keeper > 0 && setpgid(m_keeper, m_keeper) == 0;
}

Result<Done> ServerProcess::start(std::vector<std::string> command)
{
    const auto failure = [&](int error) {
        return Error{concat("cannot start ", quote(command.front()), ": ", causeOf({error, std::generic_category()}))};
    };
    std::array<Descriptor, 3> theirs;
    if (!startKeeper() || !openPipe(theirs[0], input) || !openPipe(output, theirs[1]) || !openPipe(errors, theirs[2]))
        return failure(errno);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; ++stream)
        posix_spawn_file_actions_adddup2(&actions, theirs.at(stream).number(), stream);
    sigset_t ignoredHere;
    sigemptyset(&ignoredHere);
    sigaddset(&ignoredHere, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignoredHere);
    posix_spawnattr_setpgroup(&attributes, m_keeper);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

    std::vector<char*> argv(command.size() + 1);
    std::ranges::transform(command, argv.begin(), [](std::string& word) { return word.data(); });
    const int error = posix_spawnp(&m_server, argv[0], &actions, &attributes, argv.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        m_server = 0;
        return failure(error);
    }
    return Done{};
}

bool ServerProcess::hasExited()
{
    m_exited = m_exited || m_server == 0 || waitpid(m_server, &m_status, WNOHANG) != 0;
    return m_exited;
}

void ServerProcess::awaitExit(std::chrono::milliseconds patience)
{
    for (const auto end = std::chrono::steady_clock::now() + patience;
         !hasExited() && std::chrono::steady_clock::now() < end;)
        std::this_thread::sleep_for(1ms);
}

std::string ServerProcess::howItEnded()
{
    awaitExit(200ms);
    if (!hasExited())
        return "closed its output";
    return WIFSIGNALED(m_status) ? concat("was ended by signal ", WTERMSIG(m_status))
                                 : concat("exited with status ", WEXITSTATUS(m_status));
}

ServerProcess::~ServerProcess()
{
    if (m_keeper <= 0)
        return;
    if (!hasExited())
        kill(-m_keeper, SIGTERM);
    awaitExit(500ms);
    kill(-m_keeper, SIGKILL);
    if (!hasExited())
        kill(m_server, SIGKILL);
    m_lifeline = Descriptor();
    awaitExit(500ms);
    waitpid(m_keeper, nullptr, 0);
}

} // namespace jobgate::cli
