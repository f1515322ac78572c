#include "report/markdown_text.h"

#include "base/text.h"

namespace jobgate {

std::string fencedInline(std::string_view text)
{
    std::size_t longest = 0;
    std::size_t run = 0;
    for (const char c : text) {
        run = c == '`' ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    const std::string fence(longest + 1, '`');
    const std::string_view gap = longest > 0 ? " " : "";
    return concat(fence, gap, text, gap, fence);
}

std::string markdownOfMessage(std::string_view message)
{
    std::string text;
    for (bool isValue = false; !message.empty(); isValue = !isValue) {
        const std::string_view part = message.substr(0, message.find('`'));
        message.remove_prefix(std::min(message.size(), part.size() + 1));
        if (isValue) {
            text += part.empty() ? "" : fencedInline(part);
            continue;
        }
        for (const char c : part)
            text.append(containsAnyOf({&c, 1}, "\\<>[]*_~&") ? "\\" : "").append(1, c);
    }
    return text;
}

} // namespace jobgate
