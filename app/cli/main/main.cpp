#include "cli/command_line.h"

#include <QByteArray>

#include <cstdlib>
#include <iostream>

#include <unistd.h>

namespace {

jobgate::cli::Stream streamOf(std::ostream& stream, int descriptor)
{
    const bool terminal = isatty(descriptor) != 0 && qgetenv("TERM") != "dumb";
    return {stream, terminal, {.colour = terminal && qEnvironmentVariableIsEmpty("NO_COLOR")}};
}

} // namespace

int main(int argc, char** argv)
{
    std::ios::sync_with_stdio(false);
    const jobgate::cli::Session session{streamOf(std::cout, STDOUT_FILENO), streamOf(std::cerr, STDERR_FILENO)};
    const int status = jobgate::cli::runCommandLine({argv + 1, argv + argc}, session);
    std::cout.flush();
    std::quick_exit(status);
}
