#pragma once

#include "diagnostics/source.h"
#include "scan/masking/mask.h"

#include <span>
#include <string>
#include <vector>

namespace jobgate {

/// One line of a file, cut around the marked value. The parts are masked and printable.
struct ExcerptLine {
    int number = 0;
    std::string before;
    std::string marked;
    std::string after;
    /// The place is on this line, though it may mark no text.
    bool isMarked = false;
};

/// The line at `place` and up to `linesBefore` and `linesAfter` around it; none if the file's text is not known.
/// It shortens very long lines.
std::vector<ExcerptLine> excerptOf(const Place& place, const Secrets& secrets, int linesBefore = 0, int linesAfter = 0);

} // namespace jobgate
