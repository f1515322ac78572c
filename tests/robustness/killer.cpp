#include "robustness/killer.h"

#include "base/text.h"

#include <csignal>
#include <limits>
#include <stdexcept>

#include <fcntl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace jobgate::test {
namespace {

bool isTakingLock(pid_t program)
{
    __ptrace_syscall_info call{};
    ptrace(PTRACE_GET_SYSCALL_INFO, program, sizeof call, &call);
    return call.op == PTRACE_SYSCALL_INFO_ENTRY && call.entry.nr == SYS_flock;
}

} // namespace

Killer::Killer(std::filesystem::path folder, std::string_view command, std::string_view input)
    : m_folder(std::move(folder)), m_words{jobgateProgram()}
{
    for (const std::string_view word : split(command, " "))
        m_words.emplace_back(word);
    m_scratch.write("input", input);
    m_steps = run(std::numeric_limits<std::size_t>::max());
    if (m_steps == 0)
        throw std::runtime_error("the program cannot be traced, or took no lock");
}

void Killer::runAndKill()
{
    run(1 + m_dice.below(m_steps));
}

std::size_t Killer::run(std::size_t killAt) const
{
    std::vector<std::string> words = m_words;
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    const std::filesystem::path input = m_scratch.path() / "input";
    const pid_t program = fork();
    if (program < 0)
        throw std::runtime_error("cannot start the program");
    if (program == 0) {
        dup2(open(input.c_str(), O_RDONLY), STDIN_FILENO);
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        dup2(STDOUT_FILENO, STDERR_FILENO);
        // A killed program leaves its temporary folders behind.
        qputenv("TMPDIR", m_scratch.path().c_str());
        // The leak check traces the program itself, which only one can do.
        qputenv("LSAN_OPTIONS", "detect_leaks=0");
        if (chdir(m_folder.c_str()) == 0 && ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0)
            execv(arguments[0], arguments.data());
        _exit(1);
    }
    constexpr int inSystemCall = SIGTRAP | 0x80;
    std::size_t steps = 0;
    for (int status = 0; waitpid(program, &status, 0) == program && WIFSTOPPED(status);) {
        const long stop = WSTOPSIG(status);
        if (stop == SIGTRAP)
            ptrace(PTRACE_SETOPTIONS, program, nullptr, PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL);
        if (stop == inSystemCall && (steps > 0 || isTakingLock(program)))
            ++steps;
        if (steps == killAt)
            kill(program, SIGKILL);
        else
            ptrace(PTRACE_SYSCALL, program, nullptr, stop == inSystemCall || stop == SIGTRAP ? 0 : stop);
    }
    return steps;
}

} // namespace jobgate::test
