#pragma once

#include "base/text.h"
#include "diagnostics/finding.h"

#include <stdexcept>

namespace jobgate::test {

/// `evidence` is shown if the invariant does not hold.
inline void require(bool holds, std::string_view invariant, std::string_view evidence = {})
{
    if (!holds)
        throw std::logic_error(concat("Expected that ", invariant, "\n", evidence));
}

inline void requireInside(Span span, std::string_view text)
{
    require(span.begin <= span.end && span.end <= text.size(), "a span lies inside its text");
    for (const std::size_t edge : {span.begin, span.end})
        require(edge == text.size() || !isContinuationByte(text[edge]), "a span cuts no character in two");
}

inline void requirePrintable(std::string_view text)
{
    require(printable(text) == text, "a message is safe to print", printable(text));
}

inline void requireSound(const Finding& finding)
{
    require(!finding.message.empty() && finding.place, "a finding has a message and a place");
    requirePrintable(finding.message);
    requirePrintable(finding.advice);
    requireInside(finding.place.span, finding.place.source->text());
}

} // namespace jobgate::test
