#pragma once

#include "commands/programs.h"

namespace jobgate {

/// Whether a script for sed, awk or jq only works on its input: it opens no file and runs no command.
bool isSelfContained(Role language, std::string_view script);

} // namespace jobgate
