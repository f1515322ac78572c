#pragma once

#include "base/result.h"
#include "base/text.h"
#include "runtime/word.h"

namespace jobgate {

inline constexpr std::size_t maxShellBytes = std::size_t{1} << 20;

struct SimpleCommand {
    std::vector<Word> words;
    /// The files that it reads or writes by redirection.
    std::vector<Word> files;
    /// How many subshells deep it runs; a `cd` lasts until its subshell ends.
    int depth = 0;
    /// Its output becomes part of another command.
    bool substituted = false;
};

/// Cuts POSIX shell text into the commands that it may run, filling in the `variables` that it does not set itself.
/// The error says which construct cannot be followed, and quotes nothing.
Result<std::vector<SimpleCommand>> readShell(const Word& script, const StringMap<std::string>& variables);

/// The length of the variable name that `text` starts with.
std::size_t variableNameLength(std::string_view text);

} // namespace jobgate
