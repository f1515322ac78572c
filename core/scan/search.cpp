#include "scan/search.h"

#include "scan/credentials.h"
#include "scan/decoding.h"
#include "scan/matcher.h"

#include <algorithm>

namespace jobgate {
namespace {

// Enough for base64 of JSON inside a transcript's string.
constexpr int deepestEncoding = 3;

/// Sends each match to its reader, and returns the places of escapes.
std::vector<std::uint32_t> readCues(Search& search)
{
    const auto detectors = builtInDetectors();
    std::vector<std::uint32_t> escapes;
    std::size_t tokensDone = 0;
    std::size_t namesDone = 0;
    std::size_t keysDone = 0;
    for (const Match& match : Matcher::builtIn().matches(search.text)) {
        const Detector& detector = detectors[match.pattern];
        const std::size_t at = match.end;
        switch (detector.cue) {
        case Cue::Token:
            tokensDone = at >= tokensDone ? readToken(search, detector, at) : tokensDone;
            break;
        case Cue::SecretName:
            namesDone = at > namesDone ? readNamedSecret(search, at) : namesDone;
            break;
        case Cue::PrivateKey:
            keysDone = at > keysDone ? readPrivateKey(search, at) : keysDone;
            break;
        case Cue::Url:
            readUrlPassword(search, at);
            break;
        case Cue::Authorization:
            readAuthorization(search, at);
            break;
        case Cue::CommandLogin:
            readCommandLogin(search, at);
            break;
        case Cue::Escape:
            escapes.push_back(match.end);
            break;
        default:
            break;
        }
    }
    return escapes;
}

Hits searchLayers(std::string_view text, const Matcher* policyPatterns, Purpose purpose, int depth)
{
    Search search{text, purpose};
    const std::vector<std::uint32_t> escapes = readCues(search);
    if (policyPatterns) {
        for (const Match& match : policyPatterns->matches(text))
            search.add(match.begin, match.end, "match of the policy's secret pattern");
    }
    if (depth == deepestEncoding)
        return std::move(search.hits);
    const Decoded decoded(text, escapes);
    if (decoded.text().empty())
        return std::move(search.hits);
    for (Hit& hit : searchLayers(decoded.text(), policyPatterns, purpose, depth + 1)) {
        hit.span = decoded.origin(hit.span);
        hit.span.end = std::min(hit.span.end, static_cast<std::uint32_t>(text.size()));
        if (hit.span.begin < hit.span.end)
            search.hits.push_back(std::move(hit));
    }
    return std::move(search.hits);
}

} // namespace

Hits searchText(std::string_view text, const Matcher* policyPatterns, Purpose purpose)
{
    Hits hits = searchLayers(text, policyPatterns, purpose, 0);
    std::ranges::stable_sort(hits, {}, [](const Hit& hit) { return hit.span.begin; });
    return hits;
}

} // namespace jobgate
