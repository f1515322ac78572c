#include "document/edit/splicer.h"

#include "base/text.h"

namespace jobgate {

std::string Splicer::applied(const std::vector<Splice>& splices) const
{
    std::string out;
    std::size_t done = 0;
    for (const Splice& splice : splices) {
        out.append(m_layout.text().substr(done, splice.begin - done)).append(splice.text);
        done = splice.end;
    }
    return out.append(m_layout.text().substr(done));
}

/// The writer's text, with its later lines starting below `offset`.
std::string Splicer::linesAt(std::size_t offset, std::string_view text) const
{
    return indented(text, m_layout.indentTo(offset), m_layout.lineBreak(offset));
}

std::string Splicer::fillRoot(const Node& root, const Value& value) const
{
    const Span old = m_layout.content(root);
    const bool sharesLine =
        !root.isNull() && (!m_layout.startsLine(old.begin) ||
                           m_layout.text().find_first_not_of(" \t", old.end) < m_layout.lineEnd(old.end));
    const bool asBlock = !m_layout.isJson() && !value.items.empty() && !sharesLine;
    const std::string text = asBlock ? joined(m_writer.blockEntries(value), "\n") : m_writer.flow(value, true);
    if (!root.isNull())
        return applied({{old.begin, old.end, linesAt(old.begin, text)}});
    const std::size_t end = m_layout.text().size();
    return applied(
        {{end, end, indented(m_layout.column(end) == 0 ? text + "\n" : "\n" + text, "", m_layout.lineBreak(end))}});
}

std::string Splicer::replaceInBrackets(const Slot& slot, const Value& value) const
{
    const Span entry = m_layout.entries(*slot.parent)[slot.index];
    const Span old = m_layout.content(*slot.node);
    const std::string text = linesAt(entry.begin, m_writer.flow(value, m_layout.startsLine(entry.begin)));
    if (old.begin < old.end)
        return applied({{old.begin, old.end, text}});
    return applied({{entry.end, entry.end, (m_layout.at(entry.end - 1) == ':' ? " " : ": ") + text}});
}

std::string Splicer::replace(const Slot& slot, const Value& value) const
{
    if (!slot.parent)
        return fillRoot(*slot.node, value);
    if (slot.inBrackets)
        return replaceInBrackets(slot, value);

    const bool hasKey = slot.parent->isMap();
    const Span entry = m_layout.entries(*slot.parent)[slot.index];
    const std::size_t opening = hasKey ? m_layout.afterColon(slot.parent->members()[slot.index].key) : entry.begin + 1;
    const Span old = m_layout.content(*slot.node);
    const bool isBlank = old.begin == old.end;
    const bool wasBlock = m_layout.isBlock(*slot.node);
    // A list that replaces something on the key's line stays on that line.
    const bool staysInline = value.isList() && !isBlank && !wasBlock;
    std::string text = " " + (staysInline ? m_writer.flow(value) : m_writer.afterDash(value));
    if (hasKey && !staysInline)
        text = m_writer.afterKey(value);

    const std::size_t firstEnd = std::min(text.find('\n'), text.size());
    const std::string first = text.substr(0, firstEnd);
    const std::string rest =
        linesAt(hasKey ? entry.begin : std::max<std::size_t>(old.begin, opening), text.substr(firstEnd));
    // The later lines go below the line's comment.
    const std::size_t below = m_layout.endOfRemarks(old.end, m_layout.column(entry.begin));
    if (isBlank)
        return applied({{old.end, old.end, first}, {below, below, rest}});
    if (hasKey && wasBlock) {
        const Span lines = m_layout.wholeLines(old);
        const std::size_t keyLineEnd = m_layout.lineEnd(opening);
        return applied({{opening, opening, first}, {keyLineEnd, keyLineEnd, rest}, {lines.begin, lines.end}});
    }
    if (first.empty())
        return applied({{m_layout.text().find_last_not_of(" \t", old.begin - 1) + 1, old.end}, {below, below, rest}});
    const std::size_t lineEnd = m_layout.lineEnd(old.end);
    return applied({{old.begin, old.end, first.substr(1)}, {lineEnd, lineEnd, rest}});
}

std::string Splicer::addDash(const Slot& slot) const
{
    const Span old = m_layout.content(*slot.node);
    const std::size_t end = m_layout.lineEnd(old.end);
    std::vector<Splice> splices{{old.begin, old.begin, "- "}};
    for (std::size_t at = m_layout.lineEnd(old.begin); at < end; at = m_layout.lineEnd(at)) {
        at += m_layout.lineBreak(at).size();
        splices.push_back({at, at, at < m_layout.lineEnd(at) ? "  " : ""});
    }
    return applied(splices);
}

std::string Splicer::wrap(const Slot& slot, const Value& added) const
{
    const Span old = m_layout.content(*slot.node);
    const std::string items = concat(",\n", joined(m_writer.flowEntries(added, false), ",\n"), "]");
    return applied(
        {{old.begin, old.begin, "["},
         {old.end, old.end, indented(items, m_layout.indentTo(old.begin) + " ", m_layout.lineBreak(old.end))}});
}

std::string Splicer::unwrap(const Node& list) const
{
    const Span whole = m_layout.content(list);
    const Span first = m_layout.entries(list).front();
    return applied({{whole.begin, first.begin}, {first.end, whole.end}});
}

std::string Splicer::insert(const Slot& slot, std::size_t index, const Value& added) const
{
    if (m_layout.isBracketed(*slot.node))
        return insertInBrackets(*slot.node, index, added);
    const std::vector<Span> entries = m_layout.entries(*slot.node);
    const std::string text = joined(m_writer.blockEntries(added), "\n");
    if (index < entries.size())
        return applied({{entries[index].begin, entries[index].begin, linesAt(entries[index].begin, text + "\n")}});
    const Span last = entries.back();
    const std::size_t end = m_layout.endOfRemarks(last.end, m_layout.column(last.begin));
    return applied({{end, end, indented("\n" + text, m_layout.indentTo(last.begin), m_layout.lineBreak(end))}});
}

std::string Splicer::insertInBrackets(const Node& collection, std::size_t index, const Value& added) const
{
    const std::vector<Span> entries = m_layout.entries(collection);
    if (entries.empty()) {
        const std::size_t inside = m_layout.content(collection).begin + 1;
        return applied({{inside, inside, joined(m_writer.flowEntries(added, false), m_writer.comma())}});
    }
    const Span neighbour = entries[std::min(index, entries.size() - 1)];
    const bool spread = m_layout.startsLine(neighbour.begin);
    const std::string_view comma = spread ? ",\n" : m_writer.comma();
    const std::string text = joined(m_writer.flowEntries(added, spread), comma);
    if (index < entries.size())
        return applied({{neighbour.begin, neighbour.begin, linesAt(neighbour.begin, concat(text, comma))}});
    const std::size_t next = m_layout.nextMark(neighbour.end);
    const bool trailingComma = m_layout.at(next) == ',';
    const std::size_t tail = trailingComma ? next + 1 : neighbour.end;
    if (!spread || !m_layout.endsLine(tail))
        return applied({{neighbour.end, neighbour.end, linesAt(neighbour.begin, concat(comma, text))}});
    const std::size_t end = m_layout.lineEnd(tail);
    const std::string lines = concat("\n", text, trailingComma ? "," : "");
    return applied({{tail, tail, trailingComma ? "" : ","},
                    {end, end, indented(lines, m_layout.indentTo(neighbour.begin), m_layout.lineBreak(end))}});
}

std::string Splicer::remove(const Slot& slot) const
{
    const std::vector<Span> entries = m_layout.entries(*slot.parent);
    if (slot.inBrackets)
        return removeFromBrackets(entries, slot.index);
    const Span entry = entries[slot.index];
    if (!m_layout.startsLine(entry.begin) && slot.index + 1 < entries.size())
        return applied({{entry.begin, entries[slot.index + 1].begin}});
    const Span lines = m_layout.wholeLines(entry);
    return applied({{lines.begin, lines.end}});
}

std::string Splicer::removeFromBrackets(const std::vector<Span>& entries, std::size_t index) const
{
    const Span entry = entries[index];
    const std::size_t next = m_layout.nextMark(entry.end);
    const bool hasComma = m_layout.at(next) == ',';
    const Span own = Span::of(entry.begin, hasComma ? next + 1 : entry.end);
    const auto isOnlyComma = [&](std::size_t from, std::size_t to) {
        return trimmed(m_layout.text().substr(from, to - from)) == ",";
    };
    const bool hasOwnLines = m_layout.startsLine(own.begin) && m_layout.endsLine(own.end);
    if (!hasOwnLines && index + 1 < entries.size() && isOnlyComma(entry.end, entries[index + 1].begin) &&
        (index == 0 || !m_layout.endsLine(own.end)))
        return applied({{entry.begin, entries[index + 1].begin}});
    if (!hasOwnLines && index > 0 && isOnlyComma(entries[index - 1].end, entry.begin))
        return applied({{entries[index - 1].end, entry.end}});
    std::vector<Splice> splices;
    if (!hasComma && index > 0) {
        const std::size_t comma = m_layout.nextMark(entries[index - 1].end);
        splices.push_back({comma, comma + 1});
    }
    const Span gone = hasOwnLines ? m_layout.wholeLines(own) : own;
    splices.push_back({gone.begin, gone.end});
    return applied(splices);
}

} // namespace jobgate
