#include "cli/command_line.h"

#include <QByteArray>
#include <QThreadPool>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <new>

#include <sys/resource.h>
#include <unistd.h>

namespace {

jobgate::cli::Stream streamOf(std::ostream& stream, int descriptor)
{
    const bool terminal = isatty(descriptor) != 0 && qgetenv("TERM") != "dumb";
    return {stream, terminal, {.colour = terminal && qEnvironmentVariableIsEmpty("NO_COLOR")}};
}

/// A reader that has gone, or a limit on the size of files, is to fail the write and not to end the process. Unlike
/// ignoring the signals, a handler is not passed on to the programs that we start.
void surviveFailedWrites()
{
    for (const int signal : {SIGPIPE, SIGXFSZ})
        std::signal(signal, [](int) {});
}

void liveWithinMemory()
{
    // On any thread, and under an allocator that would abort rather than throw.
    std::set_new_handler([] {
        constexpr std::string_view message = "jobgate: out of memory\n";
        [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
        _exit(jobgate::cli::couldNotRun);
    });
    // Each thread reserves a stack and a heap of its own, so on a large machine they alone would pass `ulimit -v`.
    constexpr rlim_t bytesForAThread = rlim_t{256} << 20;
    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        const rlim_t threads = std::clamp<rlim_t>(limit.rlim_cur / bytesForAThread, 1, QThread::idealThreadCount());
        QThreadPool::globalInstance()->setMaxThreadCount(static_cast<int>(threads));
    }
}

} // namespace

int main(int argc, char** argv)
{
    surviveFailedWrites();
    liveWithinMemory();
    std::ios::sync_with_stdio(false);
    const jobgate::cli::Session session{streamOf(std::cout, STDOUT_FILENO), streamOf(std::cerr, STDERR_FILENO)};
    const int status = jobgate::cli::runCommandLine({argv + 1, argv + argc}, session);
    std::cout.flush();
    std::quick_exit(status);
}
