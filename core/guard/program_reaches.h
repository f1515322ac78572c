#pragma once

#include "guard/reach.h"
#include "runtime/word.h"

namespace jobgate {

struct ProgramCall {
    /// The program and its arguments, with wildcards filled in.
    Words words;
    std::string folder;
    /// A pipe or a file feeds it.
    bool hasInput = false;
    std::string_view planProgram = {};
};

/// Adds the files that one program would reach.
void readProgramUse(const ProgramCall& call, Reaches& reaches);

/// Adds what setting `NAME=value` would reach.
void readVariable(std::string_view assignment, const std::string& folder, Reaches& reaches);

/// False for a program whose arguments are no addresses, whatever they look like.
bool mayReachHosts(std::string_view program);

} // namespace jobgate
