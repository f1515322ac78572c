#include "evidence/safe_text.h"

#include "base/text.h"
#include "evidence/diff_text.h"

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

void LiveLines::add(std::string_view bytes)
{
    m_pending += bytes;
    if (const std::size_t end = bytes.rfind('\n'); end != std::string_view::npos)
        release(m_pending.size() - bytes.size() + end + 1);
}

void LiveLines::finish()
{
    if (!m_pending.empty())
        add("\n");
}

void LiveLines::release(std::size_t length)
{
    constexpr std::size_t contextBytes = 8 << 10;
    const std::size_t start = m_context.size();
    m_context += plainOutput(std::string_view(m_pending).substr(0, length));
    m_pending.erase(0, length);
    std::vector<Span> spans;
    for (const Span span : spansToMask(m_context, m_scanner)) {
        if (span.end > start)
            spans.push_back(Span::of(std::max<std::size_t>(span.begin, start) - start, span.end - start));
    }
    const std::string text = masked(std::string_view(m_context).substr(start), spans);
    std::string shown;
    for (std::string_view rest = text; !rest.empty();)
        shown.append(displayLine(takeLine(rest))).append("\n");
    m_show(shown);
    m_context.erase(0, m_context.size() - std::min(m_context.size(), contextBytes));
}

} // namespace jobgate
