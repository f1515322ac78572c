#include "gates/route_gate.h"

#include "document/typos.h"
#include "gates/content_check.h"
#include "gates/sensitive_names.h"

#include <unordered_set>

namespace jobgate {
namespace {

enum RowIndex : std::size_t { StaysHome, Synthetic, Code, Sandboxed, NoRow };

class RouteGate {
public:
    explicit RouteGate(GateContext& context)
        : m_context(context),
          m_card(*context.card.top()),
          m_dataClass(m_card.choice("data_class")),
          m_effect(m_card.choice("side_effect"))
    {
    }

    Venue apply()
    {
        const bool restricted = m_dataClass == "restricted";
        const bool keptLocal = m_context.card.keptLocalBy() != nullptr;
        const std::size_t row = restricted ? StaysHome : rowByEffect();
        const bool sensitive = !restricted && checkNames(keptLocal ? Severity::Warning : Severity::Error);
        m_context.verdict.tableRow = sensitive ? StaysHome : row;

        Venue venue = decisionTable.at(*m_context.verdict.tableRow).venue;
        const bool remoteBound = (row == Synthetic || row == Code) && !keptLocal;
        if (keptLocal && (row == Synthetic || row == Code))
            venue = Venue::LocalStatic;
        const Severity severity = remoteBound ? Severity::Error : Severity::Warning;
        if (!restricted)
            checkDataClass(m_context, m_dataClass, m_card.placeOf("data_class"), severity);
        checkFiles(severity);
        return venue;
    }

private:
    /// The row that fits a card with no restricted data, having reported why if it is the last.
    std::size_t rowByEffect()
    {
        if (m_effect == "external_effect")
            return checkSandbox() ? Sandboxed : NoRow;
        if (m_dataClass != "synthetic")
            return Code;
        if (m_effect != "sandbox_write")
            return Synthetic;
        m_context.report({"no-route", m_card.placeOf("side_effect"),
                          "No row of the decision table fits `synthetic` with `sandbox_write`", "sandbox_write"});
        return NoRow;
    }

    bool checkSandbox()
    {
        const Place place = m_card.placeOf("owned_sandbox");
        const std::string_view name = m_card.name("owned_sandbox");
        if (!m_card.isOn("owned_sandbox")) {
            m_context.report({"sandbox-required", m_card.placeOf("side_effect"),
                              "The job has an external effect, and names no sandbox that the team owns",
                              "external_effect"});
            return false;
        }
        if (!m_context.policy.isSet("sandboxes"))
            return true;
        if (!name.empty())
            return m_context.checkAllowed("sandbox-not-allowed", name, place) != nullptr;
        Finding finding = m_context.notAllowed("sandbox-not-allowed", "true", place, {});
        finding.message = "The policy lists its sandboxes, so the card must name one";
        return !m_context.report(std::move(finding));
    }

    const Node& itemOf(const ListedFile& file) const { return m_card.items("files")[file.index]; }
    const FileFacts& factsOf(const ListedFile& file) const
    {
        return *m_context.listedFacts.at(&file - m_context.verdict.files.data());
    }

    /// Whether a listed name keeps the job at home.
    bool checkNames(Severity severity)
    {
        bool sensitive = false;
        for (ListedFile& file : m_context.verdict.files) {
            if (file.state != FileState::Sensitive)
                continue;
            Finding finding = *sensitiveName(m_context, "sensitive-file", factsOf(file), m_card.placeOf(itemOf(file)));
            finding.severity = severity;
            const bool waived = !m_context.keepHome(std::move(finding)) && severity == Severity::Error;
            file.state = waived ? FileState::Waived : file.state;
            sensitive |= !waived;
        }
        return sensitive;
    }

    void checkFiles(Severity severity)
    {
        for (ListedFile& file : m_context.verdict.files) {
            const FileFacts& facts = factsOf(file);
            const Place place = m_card.placeOf(itemOf(file));
            if (facts.outsideRoot && !isOutsideWaived(facts, place, severity))
                continue;
            if (facts.kind == FileFacts::Kind::Missing && file.state != FileState::Sensitive)
                m_context.report({"missing-file", place, concat(quote(facts.path), " does not exist yet"), facts.path});
            if (facts.kind == FileFacts::Kind::Missing)
                continue;
            const FileState state = checkContent(m_context, facts, place, severity);
            if (file.state == FileState::NotScanned ||
                (file.state != FileState::Sensitive && state != FileState::Clean))
                file.state = state;
        }
    }

    bool isOutsideWaived(const FileFacts& facts, const Place& place, Severity severity)
    {
        const std::string_view how = facts.links.empty() ? " is" : " links to a place";
        return !m_context.keepHome({.rule = "file-outside-root",
                                    .place = place,
                                    .message = concat(quote(facts.path), how, " outside the workspace"),
                                    .value = facts.path,
                                    .severity = severity}) &&
               severity == Severity::Error;
    }

    GateContext& m_context;
    const Record& m_card;
    std::string_view m_dataClass;
    std::string_view m_effect;
};

/// Whether the name of a file that does not exist is really the paths of files that do, or one with a remark.
bool holdsOtherPaths(const GateContext& context, std::string_view written)
{
    constexpr std::string_view separators = " \t\r\n,;|:#()`\"'";
    constexpr std::size_t mostPieces = 64;
    if (!containsAnyOf(written, separators))
        return false;
    std::vector<std::string_view> pieces = split(written, separators);
    pieces.resize(std::min(pieces.size(), mostPieces));
    const auto isFile = [&](std::string_view path) {
        const FileFacts& facts = context.repository.facts(path);
        return facts.kind == FileFacts::Kind::File || facts.kind == FileFacts::Kind::Absent;
    };
    // The first path may have spaces of its own.
    const auto endsFirstPath = [&](std::string_view piece) { return isFile({pieces.front().begin(), piece.end()}); };
    const auto looksLikePath = [](std::string_view piece) { return containsAnyOf(piece, "./\\"); };
    // `docs/Copy of README.md` is one new file.
    return std::ranges::any_of(pieces, endsFirstPath) ||
           std::ranges::count_if(pieces, isFile) >= (std::ranges::all_of(pieces, looksLikePath) ? 1 : 2);
}

/// A path that names no file may be a typo for one that must not leave.
void checkSpelling(GateContext& context, const TypedValue& path)
{
    auto typo = pastedMark(path);
    if (!typo)
        typo = brokenList(path);
    if (!typo && holdsOtherPaths(context, path.text))
        typo = Finding{"list-in-string", path.place,
                       concat(quote(path.text), " does not exist, but holds the path of a file that does"),
                       std::string(path.key), "Write each path as an entry of its own, with nothing beside it."};
    if (typo)
        context.report(std::move(*typo));
}

} // namespace

void listFiles(GateContext& context)
{
    const Record& card = *context.card.top();
    const std::span<const Node> items = card.items("files");
    std::unordered_set<std::string_view> seen;
    context.verdict.files.reserve(items.size());
    context.listedFacts.reserve(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
        const std::string_view written = trimmed(items[i].text());
        if (written.empty())
            continue;
        const FileFacts& facts = context.repository.facts(written);
        if (facts.kind == FileFacts::Kind::Folder && !written.ends_with('/') && !written.ends_with('\\'))
            context.report(
                {"not-a-file", card.placeOf(items[i]), concat(quote(written), " is a folder"), std::string(written)});
        if (facts.kind == FileFacts::Kind::Missing)
            checkSpelling(context, {"files", written, card.placeOf(items[i])});
        if (!seen.insert(facts.path).second && facts.links.empty())
            continue;
        FileState state = facts.kind == FileFacts::Kind::Missing ? FileState::Missing : FileState::NotScanned;
        if (facts.outsideRoot)
            state = FileState::OutsideRoot;
        if (hasSensitiveName(context.policy, facts))
            state = FileState::Sensitive;
        context.verdict.files.push_back({facts.path, state, facts.size, i});
        context.listedFacts.push_back(&facts);
    }
}

Venue applyRouteGate(GateContext& context)
{
    return RouteGate(context).apply();
}

void checkDataClass(GateContext& context, std::string_view dataClass, const Place& place, Severity severity)
{
    const auto result = context.screen("forbidden-data-class", "data-class-not-allowed", dataClass, place, severity);
    context.dataStaysHome |= result.refused;
    if (severity == Severity::Error && result.entry && result.entry->isBuiltIn() &&
        result.entry->value == "internal_code") {
        const auto names = [](const Setting* setting) {
            return std::ranges::any_of(setting->entries, [](const PolicyEntry& entry) {
                return !entry.isBuiltIn() && entry.normal == "internalcode";
            });
        };
        if (std::ranges::none_of(context.policy.settings("allowed_data_classes"), names)) {
            context.report({"internal-code-by-default",
                            place,
                            "`internal_code` would leave, though no policy file says that it may",
                            "internal_code",
                            {},
                            result.entry->place});
        }
    }
}

} // namespace jobgate
