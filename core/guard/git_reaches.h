#pragma once

#include "guard/reach.h"
#include "runtime/option_parser.h"

namespace jobgate {

/// Adds the files that one of git's reading commands would show. Git itself is asked which those are.
void readGitUse(const ParsedArguments& arguments, const std::string& folder, Reaches& reaches);

} // namespace jobgate
