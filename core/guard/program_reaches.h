#pragma once

#include "guard/reach.h"
#include "runtime/word.h"

namespace jobgate {

enum class ProgramInput { None, Pipe, Redirected };

struct ProgramCall {
    /// The program and its arguments, with wildcards filled in.
    Words words;
    std::string folder;
    ProgramInput input = ProgramInput::None;
    std::string_view planProgram = {};
};

/// Adds the files that one program would reach.
void readProgramUse(const ProgramCall& call, Reaches& reaches);

/// Adds what setting `NAME=value` would reach.
void readVariable(std::string_view assignment, const std::string& folder, Reaches& reaches);

/// False for a program whose arguments are no addresses, whatever they look like.
bool mayReachHosts(std::string_view program);

} // namespace jobgate
