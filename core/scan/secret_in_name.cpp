#include "scan/secret_in_name.h"

#include "base/text.h"
#include "scan/mask.h"
#include "scan/search.h"

namespace jobgate {

std::vector<Span> secretsInName(std::string_view name)
{
    // Every token has a longer run of letters and digits than most words are, and a URL's login ends in `@`.
    constexpr int longRun = 12;
    const bool mayHoldOne =
        contains(name, "@") || !std::ranges::search_n(name, longRun, true, {}, isAlphanumeric).empty();
    std::vector<Span> spans;
    for (const Hit& hit : mayHoldOne ? searchText(name, nullptr, Purpose::Detect) : Hits()) {
        if (hit.rule == RuleId("secret-in-file"))
            spans.push_back(hit.span);
    }
    return spans;
}

std::string maskedName(std::string name)
{
    const std::vector<Span> spans = secretsInName(name);
    return spans.empty() ? std::move(name) : masked(name, spans);
}

} // namespace jobgate
