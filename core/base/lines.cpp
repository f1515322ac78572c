#include "base/lines.h"

namespace jobgate {

TextLine takeLine(std::string_view& text, LineEnds ends)
{
    const std::string_view line = text.substr(0, ends == LineEnds::Any ? text.find_first_of("\r\n") : text.find('\n'));
    text.remove_prefix(line.size());
    const std::string_view ending = text.substr(0, text.starts_with("\r\n") ? 2 : 1);
    text.remove_prefix(ending.size());
    return {line, ending};
}

std::vector<std::string_view> textLines(std::string_view text)
{
    std::vector<std::string_view> lines;
    while (!text.empty())
        lines.push_back(takeLine(text, LineEnds::Any).text);
    return lines;
}

} // namespace jobgate
