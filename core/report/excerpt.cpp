#include "report/excerpt.h"

#include "base/replacing.h"
#include "base/text.h"
#include "scan/detectors/reading.h"

namespace jobgate {
namespace {

// How far from the shown text a name is looked for that makes it a secret.
constexpr std::size_t maskContext = 2048;
constexpr std::size_t longestLead = 100;
constexpr std::size_t longestPart = 200;

class Excerpter {
public:
    Excerpter(const Place& place, const Secrets& secrets, Span shown) : m_text(place.source->text()), m_mark(place.span)
    {
        const std::size_t from = characterStart(m_text, shown.begin - std::min<std::size_t>(shown.begin, maskContext));
        const std::size_t to = characterStart(m_text, std::min(m_text.size(), shown.end + maskContext));
        m_masks = secrets.spansIn(place.source, Span::of(from, to));
    }

    ExcerptLine line(int number, std::size_t begin, std::size_t end) const
    {
        const bool startsHere = m_mark.begin >= begin && m_mark.begin <= end;
        if (!startsHere && !m_mark.overlaps(Span::of(begin, end)))
            return {number, head(begin, end)};
        const std::size_t markBegin = startsHere ? m_mark.begin : std::min(end, m_text.find_first_not_of(" \t", begin));
        const std::size_t markEnd = std::clamp<std::size_t>(m_mark.end, markBegin, end);
        const std::size_t leadBegin =
            std::max(begin, characterStart(m_text, markBegin - std::min(markBegin, longestLead)));
        std::string lead = concat(leadBegin > begin ? "…" : "", shown(Span::of(leadBegin, markBegin)));
        std::string rest = markEnd - markBegin > longestPart ? "" : head(markEnd, end);
        std::string marked = head(markBegin, markEnd);
        // A mask that reaches past the mark, as over `Bearer` before its token, is still one mask.
        if (marked.starts_with(maskRun) && lead.ends_with(maskRun))
            lead.resize(lead.size() - maskRun.size());
        if (marked.ends_with(maskRun) && rest.starts_with(maskRun))
            rest.erase(0, maskRun.size());
        return {number, std::move(lead), std::move(marked), std::move(rest), true};
    }

private:
    std::string head(std::size_t begin, std::size_t end) const
    {
        const std::size_t cut = std::min(end, characterStart(m_text, begin + longestPart));
        return concat(shown(Span::of(begin, cut)), cut < end ? "…" : "");
    }

    std::string shown(Span part) const
    {
        const auto [begin, end] = part;
        std::vector<Span> masks;
        for (const Span mask : m_masks) {
            if (begin < end && mask.overlaps(part))
                masks.push_back(Span::of(std::max<std::size_t>(mask.begin, begin) - begin,
                                         std::min<std::size_t>(mask.end, end) - begin));
        }
        return printable(withReplacements(masked(m_text.substr(begin, end - begin), masks), {{"\t", "    "}}));
    }

    std::string_view m_text;
    Span m_mark;
    std::vector<Span> m_masks;
};

} // namespace

std::vector<ExcerptLine> excerptOf(const Place& place, const Secrets& secrets, int linesBefore, int linesAfter)
{
    if (!place || place.source->text().empty())
        return {};
    const std::string_view text = place.source->text();
    const int markedLine = place.position().line;
    int number = markedLine;
    std::size_t begin = lineStart(text, std::min<std::size_t>(place.span.begin, text.size()));
    for (; markedLine - number < linesBefore && begin > 0; --number)
        begin = lineStart(text, begin - (text.substr(0, begin).ends_with("\r\n") ? 2 : 1));

    std::vector<Span> lines;
    for (int line = number; line - markedLine <= linesAfter && (begin < text.size() || line <= markedLine); ++line) {
        const std::size_t end = lineEnd(text, begin);
        lines.push_back(Span::of(begin, end));
        begin = std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
    }
    // Of one very long line, only the part around the mark is shown, and so only that needs masking.
    Span shown{lines.front().begin, lines.back().end};
    if (lines.size() == 1) {
        shown = Span::of(
            std::max<std::size_t>(shown.begin, place.span.begin - std::min<std::size_t>(place.span.begin, longestPart)),
            std::min<std::size_t>(shown.end, place.span.begin + (2 * longestPart)));
    }
    const Excerpter excerpter(place, secrets, shown);
    std::vector<ExcerptLine> excerpt;
    excerpt.reserve(lines.size());
    for (const Span line : lines)
        excerpt.push_back(excerpter.line(number++, line.begin, line.end));
    return excerpt;
}

} // namespace jobgate
