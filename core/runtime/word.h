#pragma once

#include "base/source.h"

#include <span>
#include <string>

namespace jobgate {

/// An argument or a value, as the program would receive it.
struct Word {
    std::string text;
    /// The scalar of the plan that it comes from; many words of shell text share one.
    Span span;
    /// Part of it is filled in only when it runs: a variable, a wildcard, another command's output.
    bool computed = false;

    Word from(std::size_t offset) const { return {text.substr(offset), span, computed}; }
    bool isOption() const { return text.size() > 1 && text[0] == '-'; }
};

using Words = std::span<const Word>;

} // namespace jobgate
