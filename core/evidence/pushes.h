#pragma once

#include <string_view>

namespace jobgate {

/// Whether a line of shell runs `git push`, through whatever wrappers and options.
bool runsPush(std::string_view line);

} // namespace jobgate
