#include "support/cli/run_jobgate.h"

#include "cli/command_line.h"

#include <sstream>

namespace jobgate::test {

Outcome runJobgate(const std::filesystem::path& folder, std::vector<std::string> arguments)
{
    std::ostringstream out;
    std::ostringstream err;
    const int status = cli::runCommandLine(std::move(arguments), {.out = {out}, .err = {err}, .currentFolder = folder});
    return {status, out.str(), err.str()};
}

std::string jobgateProgram()
{
    return JOBGATE_PROGRAM;
}

} // namespace jobgate::test
