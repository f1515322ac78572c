#pragma once

#include "commands/option_parser.h"

namespace jobgate {

/// A command, cut into its first program and what that one runs in turn.
struct Invocation {
    /// Its `programName`.
    std::string name;
    const Program* program;
    /// The program and the arguments that are its own.
    WordSpan words;
    /// Parsed only for a program that runs another.
    ParsedArguments arguments = {};
    /// What a wrapper, a launcher or `python -m` runs.
    std::vector<Word> innerCommand = {};
    /// Or the shell text that a shell or a wrapper runs.
    std::optional<Word> innerScript = {};

    bool hasInner() const { return !innerCommand.empty() || innerScript; }
};

/// Takes one wrapper off a command, if it starts with one.
Invocation unwrap(WordSpan command);

} // namespace jobgate
