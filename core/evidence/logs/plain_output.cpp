#include "evidence/logs/plain_output.h"

#include "base/text.h"

namespace jobgate {

std::string plainOutput(std::string_view bytes)
{
    std::string text;
    text.reserve(bytes.size());
    for (std::size_t escape = bytes.find("\x1b["); escape != std::string_view::npos; escape = bytes.find("\x1b[")) {
        text += bytes.substr(0, escape);
        const std::size_t end = std::min(bytes.find_first_not_of("0123456789;:?", escape + 2), bytes.size());
        bytes.remove_prefix(end < bytes.size() && isLetter(bytes[end]) ? end + 1 : end);
    }
    text += bytes;
    std::erase(text, '\0');
    return text;
}

std::string displayLine(std::string_view line)
{
    constexpr std::size_t tabWidth = 4;
    if (line.ends_with('\r'))
        line.remove_suffix(1);
    std::string text;
    for (std::size_t tab = line.find('\t'); tab != std::string_view::npos; tab = line.find('\t')) {
        text += printable(line.substr(0, tab));
        text.append(tabWidth - (text.size() % tabWidth), ' ');
        line.remove_prefix(tab + 1);
    }
    return text + printable(line);
}

} // namespace jobgate
