#include "card/card.h"

#include "base/paths.h"
#include "base/text.h"

namespace jobgate {

Card::Card(Result<SourcePtr, Finding> source, const OpenSource& open)
    : m_source(source ? *source : source.error().place.source)
{
    auto document = source ? parseMapping(m_source, "card") : std::move(source.error());
    if (!document) {
        m_findings.push_back(std::move(document.error()));
        return;
    }
    m_document = std::move(*document);
    m_top.emplace(*m_document, m_document->root(), Record::kindOf(m_document->root()), m_findings);
    if (has(Section::Plan))
        return;
    if (!has(Section::Route) && !has(Section::Host) && isValid()) {
        m_findings.assign({{"no-section", m_top->start(),
                            m_top->has("plan") ? "A card needs a route section or a host section beside its `plan`"
                                               : "The file has no key of a route section, a host section or a plan"}});
    }
    if (m_top->has("plan"))
        readPlan(open);
}

void Card::readPlan(const OpenSource& open)
{
    const Node& value = m_top->node("plan");
    if (value.isMap())
        m_plan.emplace(*m_document, value, Record::Kind::Plan, m_findings);
    if (m_top->text("plan").empty())
        return;

    m_planPath = normalPath(value.text());
    const auto cannotRead = [&](std::string_view cause) {
        m_findings.push_back({"unreadable-file", m_top->placeOf(value), concat("The plan ", quote(m_planPath), cause),
                              m_planPath, "Give the plan file's path from the workspace's root."});
    };
    if (leavesRoot(m_planPath)) {
        cannotRead(" is outside the workspace");
        return;
    }
    auto source = open(m_planPath);
    if (!source && source.error().rule == RuleId("unreadable-file")) {
        const std::string_view message = source.error().message;
        const std::size_t colon = message.find(": ");
        cannotRead(concat(" cannot be read: ", message.substr(colon == std::string_view::npos ? 0 : colon + 2)));
        return;
    }
    m_planSource = source ? *source : source.error().place.source;
    auto document = source ? parseMapping(m_planSource, "plan") : std::move(source.error());
    if (!document) {
        m_findings.push_back(std::move(document.error()));
        return;
    }
    m_planDocument = std::move(*document);
    m_plan.emplace(*m_planDocument, m_planDocument->root(), Record::Kind::Plan, m_findings);
}

const Node* Card::treeOf(const SourcePtr& source) const
{
    const std::optional<Document>& document = source == m_source ? m_document : m_planDocument;
    return document ? &document->root() : nullptr;
}

bool Card::isValid() const
{
    return std::ranges::none_of(m_findings, &Finding::isError);
}

const Record* Card::plan() const
{
    if (m_plan)
        return &*m_plan;
    return has(Section::Plan) ? top() : nullptr;
}

const Record* Card::keptLocalBy() const
{
    for (const Record* record : {top(), plan()}) {
        if (record && record->isOn("keep_local"))
            return record;
    }
    return nullptr;
}

bool mentionsJobKey(std::string_view text)
{
    const std::string lower = asciiLowerCase(text);
    constexpr std::string_view tail = "class";
    for (std::size_t at = lower.find(tail); at != std::string::npos; at = lower.find(tail, at + 1)) {
        std::string_view before = std::string_view(lower).substr(0, at);
        const std::string_view after = std::string_view(lower).substr(at + tail.size());
        if (!after.empty() && (isLetter(after[0]) || after[0] == '_') && !after.starts_with("es"))
            continue;
        // In prose, "data class" is two ordinary words; it is a key only before a colon.
        const bool spacedKey = before.ends_with(' ') && (after.starts_with(':') || after.starts_with("\":"));
        if (spacedKey || before.ends_with('_') || before.ends_with('-'))
            before.remove_suffix(1);
        for (const std::string_view head : {"data", "host", "job"}) {
            if (!before.ends_with(head))
                continue;
            const std::string_view rest = before.substr(0, before.size() - head.size());
            if (rest.empty() || (!isAlphanumeric(rest.back()) && rest.back() != '_'))
                return true;
        }
    }
    return false;
}

} // namespace jobgate
