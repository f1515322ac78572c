#pragma once

#include <string_view>
#include <vector>

namespace jobgate {

/// Editors end a line at a carriage return too. Git and terminals do not, and keep it as part of the line.
enum class LineEnds { FeedOnly, Any };

struct TextLine {
    std::string_view text;
    /// Empty for a last line that has none.
    std::string_view ending;
};

/// Takes the first line off a text.
TextLine takeLine(std::string_view& text, LineEnds ends);

/// Empty lines too, and without their endings, as an editor numbers them.
std::vector<std::string_view> textLines(std::string_view text);

} // namespace jobgate
