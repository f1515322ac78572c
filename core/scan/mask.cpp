#include "scan/mask.h"

#include "base/text.h"
#include "scan/reading.h"
#include "scan/search.h"

namespace jobgate {
namespace {

std::vector<Span> mergedSpans(std::vector<Span> spans)
{
    std::ranges::sort(spans);
    std::vector<Span> merged;
    for (const Span span : spans) {
        if (!merged.empty() && span.begin <= merged.back().end)
            merged.back().end = std::max(merged.back().end, span.end);
        else if (span.begin < span.end)
            merged.push_back(span);
    }
    return merged;
}

void appendMaskedLines(std::string& out, std::string_view hidden)
{
    for (std::size_t at = 0; at < hidden.size();) {
        const std::size_t end = lineEnd(hidden, at);
        if (end > at)
            out += maskRun;
        at = skipForward(hidden, end, isSpace);
        out += hidden.substr(end, at - end);
    }
}

} // namespace

std::vector<Span> spansToMask(std::string_view text, const Scanner& scanner)
{
    std::vector<Span> spans;
    // A wide mask can swallow the name of the next value, so what is detected is masked in its own right.
    for (const Purpose purpose : {Purpose::Mask, Purpose::Detect}) {
        for (const Hit& hit : searchText(text, scanner.policyPatterns(), purpose))
            spans.push_back(hit.span);
    }
    return mergedSpans(std::move(spans));
}

std::string masked(std::string_view text, std::span<const Span> spans)
{
    std::string out;
    std::size_t done = 0;
    for (const Span span : mergedSpans({spans.begin(), spans.end()})) {
        if (span.begin >= text.size())
            break;
        out += text.substr(done, span.begin - done);
        appendMaskedLines(out, span.in(text));
        done = std::min<std::size_t>(span.end, text.size());
    }
    return out.append(text.substr(done));
}

std::string masked(std::string_view text, const Scanner& scanner)
{
    return masked(text, spansToMask(text, scanner));
}

} // namespace jobgate
