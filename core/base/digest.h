#pragma once

#include <string>
#include <string_view>

namespace jobgate {

/// In lower-case hexadecimal.
std::string sha256Of(std::string_view bytes);

} // namespace jobgate
