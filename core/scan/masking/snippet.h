#pragma once

#include "diagnostics/source.h"

#include <span>

namespace jobgate {

/// The words that lead up to a value, and a mask in its place. `masks` are the sorted spans to mask in `text`, and
/// `position` is that of the value in its file.
Place snippetOf(const std::string& path, std::string_view text, std::span<const Span> masks, Span value,
                Position position);

} // namespace jobgate
