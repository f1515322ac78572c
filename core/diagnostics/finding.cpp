#include "diagnostics/finding.h"

namespace jobgate {

std::string_view nameOf(Severity severity)
{
    constexpr std::array<std::string_view, 3> names{"error", "warning", "waived"};
    return names.at(static_cast<std::size_t>(severity));
}

} // namespace jobgate
