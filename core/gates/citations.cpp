#include "gates/citations.h"

#include "base/names.h"
#include "base/paths.h"
#include "base/well_known.h"

namespace jobgate {
namespace {

bool continuesToken(std::string_view text, std::size_t at)
{
    const auto inWord = [&](std::size_t i) {
        return i < text.size() && (isAlphanumeric(text[i]) || !isAscii(text[i]));
    };
    // A full stop belongs to a token only inside it, as in `C.UTF-8`.
    return inWord(at) || (at < text.size() && containsAnyOf(text.substr(at, 1), "_-/")) ||
           (at < text.size() && text[at] == '.' && inWord(at + 1));
}

bool declaresUser(std::string_view before)
{
    const std::string key = folded(joined(split(before, " \t\"'-"), ""));
    return key == "user" || key == "user:";
}

/// Where a file first declares a value as a whole token, outside a comment.
std::optional<Span> findDeclaration(std::string_view text, std::string_view value, Citable::Kind kind)
{
    for (const std::string_view line : value.empty() ? std::vector<std::string_view>() : split(text, "\r\n")) {
        const std::size_t comment =
            trimmed(line).starts_with('#') || trimmed(line).starts_with("//") ? 0 : line.find(" #");
        for (std::size_t at = line.find(value); at < comment && at != std::string_view::npos;
             at = line.find(value, at + 1)) {
            const bool whole = (at == 0 || !continuesToken(line, at - 1)) && !continuesToken(line, at + value.size());
            if (whole && (kind != Citable::Kind::User || declaresUser(line.substr(0, at)))) {
                const auto begin = static_cast<std::size_t>(line.data() - text.data()) + at;
                return Span::of(begin, begin + value.size());
            }
        }
    }
    return std::nullopt;
}

bool isJobFile(const Source& file)
{
    return hasDocumentExtension(file.path()) && (isInJobFolder(file.path()) || mentionsJobKey(file.text()));
}

} // namespace

Citations::Citations(const GateContext& context) : m_context(context)
{
    const Record* card = context.card.top();
    const Record* plan = context.card.plan();
    for (const Record* record : {card, plan == card ? nullptr : plan}) {
        for (const Member& member : record ? record->node("citations").members() : std::span<const Member>())
            m_byKey[normalizedKey(member.key.text())].push_back({record, &member.value});
    }
}

Citation Citations::find(const Citable& citable) const
{
    Citation failed;
    for (const std::string_view key : citable.keys) {
        const auto found = m_byKey.find(normalizedKey(key));
        if (found == m_byKey.end())
            continue;
        for (const Given& given : found->second) {
            for (const Node& source : given.sources->items()) {
                Citation citation = check(citable, *given.record, source);
                if (!citation.source.empty())
                    return citation;
                failed = std::move(citation);
            }
        }
    }
    return failed;
}

Citation Citations::check(const Citable& citable, const Record& record, const Node& source) const
{
    const std::size_t colon = std::min(source.text().find(':'), source.text().size());
    const std::string scheme = normalizedKey(source.text().substr(0, colon));
    const std::string_view target = trimmed(source.text().substr(std::min(colon + 1, source.text().size())));
    if (target.empty() || !isOneOf(scheme, {"repo", "ticket"}))
        return {.fault = "its citation is neither `repo:PATH` nor `ticket:ID`"};
    if (scheme == "repo")
        return checkFile(citable, target);
    if (citable.kind == Citable::Kind::Path)
        return {.fault = "a ticket cannot vouch for a path"};
    if (record.has(Section::Plan))
        return {.fault = "a ticket counts only among the card's own `citations`, since agents write plans"};
    return {concat("ticket:", target), record.placeOf(source)};
}

Citation Citations::checkFile(const Citable& citable, std::string_view path) const
{
    const FileFacts& facts = m_context.repository.facts(path);
    const auto fault = [&](std::string_view what) {
        return Citation{.fault = concat("the cited file ", quote(facts.path), " ", what)};
    };
    if (facts.outsideRoot)
        return fault("is outside the workspace");
    const auto file = m_context.repository.trackedText(facts.realPath());
    if (!file)
        return fault(file.error().message);
    if (isJobFile(**file) || facts.realPath() == m_context.verdict.path ||
        facts.realPath() == m_context.card.planPath())
        return fault("is a card or a plan");
    std::optional<Span> span;
    for (const std::string_view value : citable.values) {
        span = findDeclaration((*file)->text(), value, citable.kind);
        if (!span)
            return fault(citable.kind == Citable::Kind::User ? "does not name it on a `USER` or `user:` line"
                                                             : "does not declare the value");
    }
    return {concat("repo:", facts.path), {*file, span.value_or(Span())}};
}

} // namespace jobgate
