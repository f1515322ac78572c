#pragma once

#include "guard/program_uses.h"
#include "runtime/word.h"

#include <vector>

namespace jobgate {

/// A command's words, sorted into options and operands.
struct ProgramArguments {
    struct Option {
        /// One letter of a cluster, as `-r`, or a long name.
        std::string name;
        std::string value = {};
        /// Its value is known to be no file.
        bool isText = false;
    };

    std::vector<Option> options;
    std::vector<std::string> operands;
    /// For a program that runs another: its first operand and all after it, unsorted.
    Words rest;

    /// Whether one of a space-separated list of options is given.
    bool has(std::string_view names) const;
};

ProgramArguments sortArguments(std::string_view program, const ProgramUse& use, Words arguments);

/// The first option that we cannot follow, or an empty view.
std::string_view optionNotUnderstood(const ProgramUse& use, const ProgramArguments& arguments);

} // namespace jobgate
