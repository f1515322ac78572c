#pragma once

#include "robustness/program.h"

namespace jobgate::test {

/// Kills the built program in the middle of its work. Files change only in system calls, so the moment is a random one
/// of those after the program first takes a lock, which no load on the machine can shift. Throws if it cannot trace.
class Killer {
public:
    /// Runs the command once to its end, to learn how long the work is.
    Killer(std::filesystem::path folder, std::string_view command, std::string_view input = {});

    void runAndKill();

private:
    /// Returns how often the program entered or left a system call, from its first lock on.
    std::size_t run(std::size_t killAt) const;

    std::filesystem::path m_folder;
    std::vector<std::string> m_words;
    TemporaryFolder m_scratch;
    std::size_t m_steps = 0;
    Dice m_dice{7};
};

} // namespace jobgate::test
