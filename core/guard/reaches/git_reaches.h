#pragma once

#include "commands/option_parser.h"
#include "guard/reaches/reach.h"

namespace jobgate {

/// Adds the files that one of git's reading commands would show. Git itself is asked which those are.
void readGitUse(const ParsedArguments& arguments, const std::string& folder, Reaches& reaches);

} // namespace jobgate
