#pragma once

#include "commands/shell/shell.h"

#include <optional>
#include <set>

namespace jobgate {

/// Each is where `cd` commands have led from the working directory, which itself is the empty one.
using Directories = std::set<std::string>;

/// Where a path leads from `directory`. A variable that we do not know is taken for a folder below it.
std::string pathAfterStep(std::string_view directory, std::string_view step);

/// Works out every directory that each command of a script may run in: a `cd` may be skipped, or end with its
/// subshell or pipeline. One that runs is taken to succeed, unless `||` follows it.
class DirectoryFlow {
public:
    explicit DirectoryFlow(const std::string& start);

    /// Where the script's next command may run.
    const Directories& enter(const SimpleCommand& command);
    /// `reached` is where that command, run in each of those, leaves its own shell.
    void leave(const SimpleCommand& command, Directories reached);

    /// Blocks nest too deeply, or a loop does not return to where it began, so that later rounds run elsewhere.
    bool isLost() const { return m_lost; }

private:
    /// The script, a subshell, or the inside of braces, an `if` or a loop.
    struct Scope {
        enum class Kind { Shell, Braces, Choice, Loop };

        Kind kind;
        int depth;
        Directories running;
        /// Where the list of `&&` and `||` in hand began.
        Directories listStart = running;
        /// Where that list stands so far, by its status. While a command runs, they hold the ways around it.
        Directories succeeded = {};
        Directories failed = {};
        /// Where a choice or a loop may be left without reaching its end.
        Directories bypasses = {};
        std::string_view joint = {};
        bool piped = false;

        void crossJoint();
    };

    void open(Scope::Kind kind, int depth);
    void close();
    void readKeyword(std::string_view word);

    std::vector<Scope> m_scopes;
    /// Where the block that the command in hand closes may end.
    std::optional<Directories> m_blockEnd;
    /// The command in hand, less its keywords.
    WordSpan m_words;
    /// For code that seems unreachable, which is still read.
    Directories m_latest;
    bool m_negated = false;
    bool m_lost = false;
};

} // namespace jobgate
