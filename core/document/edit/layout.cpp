#include "document/edit/layout.h"

#include "base/text.h"
#include "document/readers.h"

namespace jobgate {

Layout::Layout(const Source& source) : m_text(source.text()), m_json(jobgate::isJson(source)) {}

std::size_t Layout::lineStart(std::size_t offset) const
{
    return m_text.substr(0, offset).find_last_of("\r\n") + 1;
}

std::size_t Layout::lineEnd(std::size_t offset) const
{
    return std::min(m_text.find_first_of("\r\n", offset), m_text.size());
}

std::string_view Layout::lineBreak(std::size_t offset) const
{
    const std::size_t end = lineEnd(offset);
    const std::string_view through = m_text.substr(0, end < m_text.size() ? end + 1 : lineStart(offset));
    if (through.ends_with('\r'))
        return at(through.size()) == '\n' ? "\r\n" : "\r";
    return through.ends_with("\r\n") ? "\r\n" : "\n";
}

std::string Layout::indentTo(std::size_t offset) const
{
    std::string indent(m_text.substr(lineStart(offset), column(offset)));
    std::ranges::replace_if(indent, [](char c) { return c != '\t'; }, ' ');
    return indent;
}

bool Layout::startsLine(std::size_t offset) const
{
    return m_text.find_first_not_of(" \t", lineStart(offset)) >= offset;
}

bool Layout::endsLine(std::size_t offset) const
{
    const std::size_t end = lineEnd(offset);
    const std::string_view rest = trimmed(m_text.substr(offset, end - offset));
    return nextMark(offset) >= end && (!rest.starts_with("/*") || rest.ends_with("*/"));
}

Span Layout::wholeLines(Span span) const
{
    const std::size_t begin = lineStart(span.begin);
    const std::size_t end = lineEnd(span.end);
    if (end < m_text.size())
        return Span::of(begin, end + lineBreak(end).size());
    // Taking the break before keeps a file without a final one as it was.
    return Span::of(begin == 0 ? 0 : begin - lineBreak(end).size(), end);
}

std::size_t Layout::endOfRemarks(std::size_t offset, std::size_t indent) const
{
    for (std::size_t end = lineEnd(offset);;) {
        const std::size_t start = end + lineBreak(end).size();
        const std::size_t mark = m_text.find_first_not_of(' ', start);
        if (at(mark) != '#' || mark - start <= indent)
            return end;
        end = lineEnd(mark);
    }
}

std::size_t Layout::nextMark(std::size_t offset) const
{
    if (m_json)
        return nextJsonMark(m_text, offset);
    while (isSpace(at(offset)) || at(offset) == '#')
        offset = at(offset) == '#' ? lineEnd(offset) : offset + 1;
    return offset;
}

Span Layout::content(const Node& node) const
{
    std::size_t begin = node.span().begin;
    std::size_t end = node.span().end;
    // An anchor on a mapping's first key is that key's.
    const std::size_t limit = node.members().empty() ? end : node.members().front().key.span().begin;
    while (begin < limit && (at(begin) == '&' || at(begin) == '!'))
        begin = std::min(nextMark(std::min(m_text.find_first_of(" \t\r\n", begin), limit)), limit);
    while (end > begin && isSpace(at(end - 1)))
        --end;
    return Span::of(begin, end);
}

bool Layout::isBracketed(const Node& node) const
{
    return (node.isList() || node.isMap()) && at(content(node).begin) == (node.isList() ? '[' : '{');
}

bool Layout::isWrapped(const Node& list) const
{
    if (!list.isList() || !isBracketed(list) || list.items().size() != 2)
        return false;
    const Span whole = content(list);
    const std::vector<Span> parts = entries(list);
    return parts[0].begin == whole.begin + 1 && parts[1].end + 1 == whole.end &&
           Span::of(parts[0].end, parts[1].begin).in(text()) ==
               concat(",", lineBreak(parts[0].end), indentTo(parts[0].begin));
}

std::size_t Layout::afterColon(const Node& key) const
{
    const std::size_t mark = nextMark(key.span().end);
    return at(mark) == ':' ? mark + 1 : key.span().end;
}

std::vector<Span> Layout::entries(const Node& collection) const
{
    std::vector<Span> spans;
    for (const auto& [key, value] : collection.members()) {
        const bool isBlank = value.span().begin == value.span().end;
        spans.push_back(Span::of(key.span().begin, isBlank ? afterColon(key) : content(value).end));
    }
    if (!collection.isList())
        return spans;
    const bool hasDashes = isBlock(collection);
    for (const Node& item : collection.items()) {
        const std::size_t from = spans.empty() ? content(collection).begin : spans.back().end;
        spans.push_back(Span::of(hasDashes ? nextMark(from) : item.span().begin, content(item).end));
    }
    return spans;
}

} // namespace jobgate
