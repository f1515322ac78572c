#include "report/markup/style.h"

#include "base/text.h"

#include <array>

namespace jobgate {

std::string Style::operator()(Tone tone, std::string_view text) const
{
    constexpr std::array<std::string_view, 7> codes{"1", "2", "1;32", "1;31", "1;33", "1;35", "36"};
    return colour && !text.empty() ? concat("\x1b[", codes.at(static_cast<std::size_t>(tone)), "m", text, "\x1b[0m")
                                   : std::string(text);
}

Tone toneOf(Status status)
{
    constexpr std::array tones{Tone::Good, Tone::Home, Tone::Bad, Tone::Warn};
    return tones.at(static_cast<std::size_t>(status));
}

} // namespace jobgate
