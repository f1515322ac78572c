#pragma once

#include <string_view>

namespace jobgate {

/// What a program does with the files that its operands name.
enum class FileUse {
    /// Its operands are not files.
    None,
    /// Runs the rest as a command, which the command reader follows.
    Wraps,
    Shell,
    Reads,
    /// Reads the first, and writes the second if there is one.
    Converts,
    /// The first operand is a pattern, unless an option gives one.
    Searches,
    /// The first operand is a script in the program's own little language.
    Scripted,
    Tests,
    Lists,
    Finds,
    Writes,
    MakesFolders,
    Copies,
    Moves,
    /// Runs the file that its first operand names.
    Interprets,
    /// A test runner, linter or build tool. What it opens beyond its arguments is the project's own doing.
    Runs,
    Fetches,
    Git,
};

/// Lists are separated by spaces.
struct ProgramUse {
    std::string_view names;
    FileUse use;
    /// Options whose value is no file, beside those that `programCalled` knows.
    std::string_view textOptions = {};
    /// Options whose value is written to.
    std::string_view outputOptions = {};
    /// Options that make it open or run what we cannot see.
    std::string_view barredOptions = {};
    /// If there are any, no other option is understood; for an interpreter, before its script.
    std::string_view onlyOptions = {};
    /// If there are any, its first operand is one of them.
    std::string_view subcommands = {};
};

/// By its `programName`; null for a program that may open anything.
const ProgramUse* fileUseOf(std::string_view name);

/// How a program is judged that the card itself vouches for.
const ProgramUse& vouchedProgramUse();

/// Whether a script for sed, awk or jq only works on its input: it opens no file and runs no command.
bool isSelfContained(std::string_view program, std::string_view script);

} // namespace jobgate
