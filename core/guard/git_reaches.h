#pragma once

#include "guard/program_arguments.h"
#include "guard/reach.h"

namespace jobgate {

/// Adds the files that one of git's reading commands would show. Git itself is asked which those are.
void readGitUse(const ProgramArguments& arguments, const std::string& folder, Reaches& reaches);

} // namespace jobgate
