#pragma once

#include "support/temporary_folder.h"
#include "system/process.h"

namespace jobgate::test {

/// Someone at a shell, with an empty home, a git identity, and `~/bin` and the built programs on the PATH.
class ShellUser {
public:
    struct Reply {
        int status = 0;
        /// Both streams, as a terminal would show them.
        std::string output;
    };

    ShellUser();

    const TemporaryFolder& home() const { return m_home; }
    /// Runs a command in the home folder.
    Reply run(std::vector<std::string> command, const Environment& variables = {}) const;
    /// Runs a script that has to succeed, and returns its output without the final newline. Throws if it fails.
    std::string prepare(const std::string& script) const;
    /// Makes a shell script the program of that name.
    void install(const std::string& name, const std::string& script) const;

private:
    TemporaryFolder m_home;
};

} // namespace jobgate::test
