#include "scan/scanner.h"

#include "scan/matcher.h"
#include "scan/tally.h"

namespace jobgate {

const Scanner& Scanner::builtIn()
{
    static const Scanner scanner;
    return scanner;
}

Result<Scanner> Scanner::withPatterns(const std::vector<std::string>& patterns)
{
    Scanner scanner;
    if (patterns.empty())
        return scanner;
    auto matcher = Matcher::compile(patterns);
    if (!matcher)
        return matcher.error();
    scanner.m_patterns = std::make_shared<Matcher>(std::move(*matcher));
    return scanner;
}

std::optional<std::string> Scanner::faultInPattern(const std::string& pattern)
{
    const auto matcher = Matcher::compile({pattern});
    return matcher ? std::nullopt : std::optional(matcher.error().message);
}

std::vector<Detection> Scanner::scanText(std::string_view text) const
{
    const Hits hits = searchText(text, policyPatterns(), Purpose::Detect);
    if (hits.empty())
        return {};
    const Source source({}, std::string(text));
    Tally tally;
    for (const Hit& hit : hits) {
        if (Detection* detection = tally.add(hit))
            detection->position = source.positionOf(hit.span.begin);
    }
    return tally.finish();
}

} // namespace jobgate
