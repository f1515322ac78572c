#include "evidence/logs/live_lines.h"

#include "base/lines.h"
#include "evidence/diff/diff_text.h"
#include "evidence/logs/plain_output.h"
#include "scan/detectors/reading.h"
#include "scan/masking/known_secrets.h"
#include "scan/search.h"

namespace jobgate {

void LiveLines::add(std::string_view bytes)
{
    constexpr std::size_t mostWaiting = 64 << 10;
    m_partial += bytes;
    const std::size_t feed = bytes.rfind('\n');
    if (feed == std::string_view::npos)
        return;
    const std::size_t length = m_partial.size() - bytes.size() + feed + 1;
    m_lines += plainOutput(std::string_view(m_partial).substr(0, length));
    m_partial.erase(0, length);
    const std::size_t settled =
        std::max(settledLength(m_lines), m_lines.size() - std::min(m_lines.size(), mostWaiting));
    showUpTo(settled == 0 ? 0 : m_lines.rfind('\n', settled - 1) + 1);
}

void LiveLines::finish()
{
    if (!m_partial.empty())
        add("\n");
    showUpTo(m_lines.size());
}

void LiveLines::showUpTo(std::size_t end)
{
    if (end <= m_shown)
        return;
    const std::vector<Span> masks = spansToMask(m_lines, m_scanner);
    std::vector<Span> spans;
    for (const Span mask : masks) {
        if (mask.end > m_shown)
            spans.push_back(Span::of(std::max<std::size_t>(mask.begin, m_shown) - m_shown, mask.end - m_shown));
    }
    const std::string text = masked(between(m_lines, m_shown, end), spans);
    std::string shown;
    for (std::string_view rest = text; !rest.empty();)
        shown.append(displayLine(takeLine(rest, LineEnds::FeedOnly).text)).append("\n");
    m_show(shown);
    m_shown = end;

    // A later line may repeat a secret without its name. Learning one more costs as much as all before it.
    constexpr std::size_t mostLearnt = 1000;
    if (!spans.empty() && (!m_scanner.known() || m_scanner.known()->values().size() < mostLearnt))
        m_scanner = m_scanner.knowing(secretsIn(m_lines, m_scanner));
    forgetOldLines(masks);
}

void LiveLines::forgetOldLines(const std::vector<Span>& masks)
{
    constexpr std::size_t contextBytes = 8 << 10;
    constexpr std::size_t headingBytes = 1 << 10;
    const auto lineAt = [&](std::size_t at) { return lineStart(m_lines, at, headingBytes); };
    const std::size_t cut = lineAt(m_shown - std::min(m_shown, contextBytes));
    // A long table or key is known by how it starts.
    const auto open =
        std::ranges::find_if(masks, [&](Span mask) { return mask.begin < cut + headingBytes && mask.end > cut; });
    const std::string start(
        open == masks.end() ? ""
                            : between(m_lines, lineAt(open->begin - std::min<std::size_t>(open->begin, headingBytes)),
                                      lineAt(std::min(cut, open->begin + headingBytes))));
    m_lines.replace(0, cut, start);
    m_shown = m_shown - cut + start.size();
}

} // namespace jobgate
