#pragma once

#include "gates/verdict/verdict.h"

namespace jobgate {

enum class Tone { Strong, Dim, Good, Bad, Warn, Home, Accent };

/// Colours text for a terminal, or leaves it as it is.
struct Style {
    bool colour = false;

    std::string operator()(Tone tone, std::string_view text) const;
};

Tone toneOf(Status status);

} // namespace jobgate
