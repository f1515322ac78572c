#pragma once

#include "base/result.h"
#include "base/text.h"
#include "commands/shell/word.h"

namespace jobgate {

inline constexpr std::size_t maxShellBytes = std::size_t{1} << 20;

struct Redirection {
    Word file;
    bool reads = false;
    bool writes = false;
};

struct SimpleCommand {
    std::vector<Word> words;
    std::vector<Redirection> files;
    /// How many subshells deep it runs; a `cd` lasts until its subshell ends.
    int depth = 0;
    /// Its output becomes part of another command.
    bool substituted = false;
    /// A here-document of plain text feeds it.
    bool hasDocument = false;
    /// The operator after it, such as `&&` or `|`, as a view into the script; empty at the end of a list.
    std::string_view joint = {};
};

/// Cuts POSIX shell text into the commands that it may run, filling in the `variables` that it does not set itself.
/// `expandedBytes` counts what has been filled in, which is limited for all the scripts of one command together. The
/// error says which construct cannot be followed, and quotes nothing.
Result<std::vector<SimpleCommand>> readShell(const Word& script, const StringMap<std::string>& variables,
                                             std::size_t& expandedBytes);

} // namespace jobgate
