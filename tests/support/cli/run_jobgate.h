#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace jobgate::test {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs a command in-process, as if in `folder` and with no terminal.
Outcome runJobgate(const std::filesystem::path& folder, std::vector<std::string> arguments);

/// The built program, for what only a real process shows.
std::string jobgateProgram();

} // namespace jobgate::test
