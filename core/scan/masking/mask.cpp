#include "scan/masking/mask.h"

#include "base/text.h"
#include "scan/detectors/reading.h"
#include "scan/masking/exception_values.h"
#include "scan/masking/known_secrets.h"
#include "scan/matcher.h"
#include "scan/packed/encoded_archives.h"
#include "scan/search.h"
#include "scan/sought_secrets.h"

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

/// Customer records have no value of their own.
std::vector<std::string> valuesOf(Hits hits)
{
    std::vector<std::string> values;
    for (Hit& hit : hits) {
        if (!hit.value.empty())
            values.push_back(std::move(hit.value));
    }
    return values;
}

Hits hitsInName(std::string_view name, const Scanner& scanner)
{
    // Every token has a longer run of letters and digits than most words are, and a URL's login ends in `@`.
    constexpr int longRun = 12;
    const bool mayHoldOne =
        contains(name, "@") || !std::ranges::search_n(name, longRun, true, {}, isAlphanumeric).empty();
    Hits hits = mayHoldOne ? searchText(name, Scanner::builtIn(), Purpose::Detect) : Hits();
    std::erase_if(hits, [](const Hit& hit) { return hit.rule != RuleId("secret-in-file"); });
    if (scanner.sought())
        scanner.sought()->addRepeats(name, hits);
    if (const Matcher* patterns = scanner.policyPatterns()) {
        // A pattern may be tied to the ends of a line, which in a name are those of each part.
        std::string parts(name);
        std::ranges::replace_if(parts, [](char c) { return isAmong(c, "/.` "); }, '\n');
        for (const std::string_view text : {name, std::string_view(parts)}) {
            for (const PatternMatch& match : patterns->matches(text))
                hits.push_back({{match.begin, match.end}, {}, std::string(Span{match.begin, match.end}.in(name))});
        }
    }
    return hits;
}

} // namespace

std::vector<Span> spansToMask(std::string_view text, const Scanner& scanner)
{
    std::vector<Span> spans = valuesInPlaceOfFingerprints(text);
    std::ranges::transform(searchText(text, scanner, Purpose::Mask), std::back_inserter(spans), &Hit::span);
    // A wide mask can swallow the name of the next value, so what is detected is masked in its own right.
    bool mayHoldArchive = false;
    Hits detected = searchText(text, scanner, Purpose::Detect, {}, &mayHoldArchive);
    // Clean ones too: no reader misses the digits, and masking stays quick whatever they unpack to.
    if (mayHoldArchive)
        std::ranges::transform(archivesEncodedIn(text), std::back_inserter(spans), &EncodedArchives::Found::span);
    std::ranges::transform(detected, std::back_inserter(spans), &Hit::span);
    if (const Scanner knowing = scanner.knowing(valuesOf(std::move(detected))); knowing.known())
        std::ranges::copy(knowing.known()->repeatsIn(text), std::back_inserter(spans));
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

std::string safeText(std::string_view text, const Scanner& scanner)
{
    return text.empty() ? "" : printable(masked(text, scanner));
}

std::string safeQuote(std::string_view value, const Scanner& scanner)
{
    return quote(masked(value, scanner));
}

std::vector<std::string> secretsIn(std::string_view text, const Scanner& scanner)
{
    Hits hits = searchText(text, scanner, Purpose::Detect);
    // Another text may repeat just one row of a table, or one line of a key.
    std::vector<std::string> secrets;
    for (const Hit& hit : hits) {
        for (const std::string_view line : split(hit.span.in(text), "\r\n"))
            secrets.emplace_back(trimmed(line));
    }
    std::ranges::move(valuesOf(std::move(hits)), std::back_inserter(secrets));
    return secrets;
}

std::vector<std::string> secretsInName(std::string_view name, const Scanner& scanner)
{
    return valuesOf(hitsInName(name, scanner));
}

std::string maskedName(std::string name, const Scanner& scanner)
{
    std::vector<Span> spans = scanner.known() ? scanner.known()->repeatsIn(name) : std::vector<Span>();
    std::ranges::transform(hitsInName(name, scanner), std::back_inserter(spans), &Hit::span);
    return spans.empty() ? std::move(name) : masked(name, spans);
}

std::vector<Span> Secrets::spansIn(const SourcePtr& source, Span part) const
{
    std::vector<Span> spans;
    for (const Span span : spansToMask(part.in(source->text()), scanner))
        spans.push_back(Span::of(part.begin + span.begin, part.begin + span.end));
    for (const Place& place : places) {
        if (place.source == source && place.span.overlaps(part))
            spans.push_back(place.span);
    }
    return spans;
}

std::vector<Span> Secrets::spansIn(const SourcePtr& source) const
{
    return spansIn(source, Span::of(0, source->text().size()));
}

Scanner Secrets::knowingScanner() const
{
    std::vector<std::string> values;
    values.reserve(places.size());
    for (const Place& place : places)
        values.emplace_back(place.span.in(place.source->text()));
    return scanner.knowing(std::move(values));
}

} // namespace jobgate
