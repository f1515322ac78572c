#include "console/failures/finding_review.h"

#include "console/support/qt_text.h"
#include "scan/masking/mask.h"

#include <ranges>
#include <utility>

namespace jobgate::console {
namespace {

constexpr std::size_t mostExcerptsOfValue = 10;

struct ValueGroup {
    std::string_view name;
    std::string_view label;
    /// Empty for all.
    std::optional<FoundValue::Kind> kind = {};
    bool isWaived = false;
};

constexpr std::array valueGroups{
    ValueGroup{"", "To review"},
    ValueGroup{"samples", "Secrets in tests and docs", FoundValue::Kind::Sample},
    ValueGroup{"secrets", "Other secrets", FoundValue::Kind::Secret},
    ValueGroup{"people", "Personal data", FoundValue::Kind::PersonalData},
    ValueGroup{"waived", "Waived", {}, true},
};

bool isSecretValue(const FoundValue* value)
{
    return value->kind != FoundValue::Kind::PersonalData;
}

} // namespace

void FindingReview::open(PolicyDraft* draft)
{
    m_draft = draft;
    m_state = draft->state();
    if (!m_state)
        return;
    connect(draft, &PolicyDraft::stateChanged, this, [this] {
        m_state = m_draft->state() ? m_draft->state() : m_state;
        refill();
    });
    connect(this, &RowList::currentChanged, this, &FindingReview::readExcerpts);
    m_scan.start([snapshot = m_state->snapshot](Progress& progress) { return findValues(snapshot->report, progress); },
                 [this](const Result<FoundValues>& found) {
                     m_isScanning = false;
                     m_problem = found ? QString() : asSentence(found.error().message);
                     m_found = found ? *found : FoundValues();
                     refill();
                 });
}

QString FindingReview::folder() const
{
    return m_state ? toQt(folderOfExceptions(*m_state->snapshot->report.policies->policyFor("."))) : ".";
}

QString FindingReview::warning() const
{
    if (folder() == ".")
        return {};
    return m_state->companyFile.empty() ? "Only the company may grant exceptions, and its policy is not on this "
                                          "machine. Open a clone of it beside this repository to waive values."
                                        : "Only the company may grant exceptions. These go into its policy, and hold "
                                          "in every repository that extends it.";
}

void FindingReview::setGroup(const QString& name)
{
    m_group = name;
    refill();
    select(0);
}

bool FindingReview::showsWaived() const
{
    return m_group == toQt(valueGroups.back().name);
}

void FindingReview::toggleRow()
{
    if (selected() && !showsWaived() && m_ticked.erase(selected()) == 0)
        m_ticked.insert(selected());
    refill();
}

int FindingReview::tickedHere() const
{
    return static_cast<int>(
        std::ranges::count_if(m_shown, [&](const FoundValue* value) { return m_ticked.contains(value); }));
}

bool FindingReview::canTickAll() const
{
    return !showsWaived() && std::ranges::any_of(m_shown, isSecretValue);
}

void FindingReview::toggleAll()
{
    const bool ticks = tickedHere() == 0;
    for (const FoundValue* value : m_shown) {
        if (ticks && isSecretValue(value))
            m_ticked.insert(value);
        else
            m_ticked.erase(value);
    }
    refill();
}

QString FindingReview::faultInLastDay(const QString& expires) const
{
    const std::string typed = expires.trimmed().toStdString();
    const auto lastDay = parseDate(typed);
    if (!lastDay)
        return typed.empty() ? "" : "Write the last day as year, month and day, such as 2027-03-01.";
    return *lastDay < policy().asOf() ? "That day has passed, so the exceptions would waive nothing." : "";
}

QString FindingReview::waive(const QString& reason, const QString& owner, const QString& expires)
{
    const EntryDetails details{
        .reason = reason.toStdString(), .owner = owner.toStdString(), .expires = expires.toStdString()};
    QString refusal = m_draft->submitAll(
        exceptionsFor(std::vector(m_ticked.begin(), m_ticked.end()), details, policy(), folder().toStdString()));
    if (refusal.isEmpty())
        m_ticked.clear();
    refill();
    return refusal;
}

void FindingReview::refill()
{
    std::vector<const FoundValue*> rows;
    m_groupChoices.clear();
    for (const ValueGroup& one : valueGroups) {
        std::vector<const FoundValue*> held;
        for (const FoundValue& value : m_found.values) {
            const bool isWaived = policy().waiverOnEveryCard(value.rule, value.fingerprint) != nullptr;
            if (isWaived == one.isWaived && one.kind.value_or(value.kind) == value.kind)
                held.push_back(&value);
        }
        m_groupChoices << choice(one.name, one.label, held.size());
        if (toQt(one.name) == m_group)
            rows = std::move(held);
    }
    m_headline = toQt(concat("Scanned ", counted(m_found.filesScanned, "tracked file"), ", and found ",
                             m_found.values.empty() ? "nothing" : counted(m_found.values.size(), "value"), "."));
    if (m_found.filesNotScanned > 0)
        m_headline += toQt(concat(" ", counted(m_found.filesNotScanned, "other file"), " could not be scanned."));
    std::erase_if(m_ticked, [&](const FoundValue* value) {
        return policy().waiverOnEveryCard(value->rule, value->fingerprint) != nullptr;
    });
    replaceRows(rows.size(), std::ranges::lower_bound(rows, selected()) - rows.begin(),
                [&] { m_shown = std::move(rows); });
}

FoundValueInfo FindingReview::describeValue(const FoundValue& value) const
{
    const PolicyEntry* exception = policy().waiverOnEveryCard(value.rule, value.fingerprint);
    return {.exists = true,
            .label = toQt(capitalised(value.label)),
            .fingerprint = toQt(value.fingerprint),
            .place = toQt(value.places.front().pathAndLine()),
            .files = static_cast<int>(value.places.size()),
            .isTicked = m_ticked.contains(&value),
            .waivedBecause = exception ? toQt(safeText(exception->reason, policy().scanner())) : QString()};
}

FoundValueInfo FindingReview::current() const
{
    return selected() ? describeValue(*selected()) : FoundValueInfo();
}

void FindingReview::readExcerpts()
{
    if (std::exchange(m_excerpted, selected()) == selected() || !selected())
        return;
    m_reading.start(
        [value = *selected(), root = m_state->snapshot->report.root, scanner = policy().scanner()](const Progress&) {
            QList<ExcerptInfo> first;
            for (const Place& place : value.places | std::views::take(mostExcerptsOfValue))
                first << describeSurroundings({.rule = value.rule, .value = value.fingerprint, .content = place}, root,
                                              {scanner});
            return first;
        },
        [this](const QList<ExcerptInfo>& first) {
            m_excerpts = first;
            emit excerptsChanged();
        });
}

QVariant FindingReview::describe(int row) const
{
    return QVariant::fromValue(describeValue(*m_shown.at(row)));
}

} // namespace jobgate::console
