#pragma once

#include "commands/programs.h"
#include "commands/value_reader.h"

namespace jobgate {

/// Reads a program's options and operands for what that program takes them to be.
void readArguments(ValueReader& values, const Program& program, WordSpan arguments);

/// Reads `NAME=value`.
void readAssignment(ValueReader& values, const Word& word);

} // namespace jobgate
