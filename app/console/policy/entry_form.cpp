#include "console/policy/entry_form.h"

#include "console/policy/proposal_handle.h"
#include "console/support/qt_text.h"
#include "gates/gate_context.h"
#include "policy/shown.h"
#include "report/finding_set.h"

#include <set>

namespace jobgate::console {
namespace {

constexpr qsizetype mostWantedOffered = 6;
/// Past this, a pattern or the organisation's layer serves better than an entry each.
constexpr qsizetype mostEditsAtOnce = 100;

QVariantList waivableRules()
{
    QVariantList choices;
    for (const Rule& rule : rules) {
        if (rule.isWaivable())
            choices << QVariantMap{{"value", toQt(rule.name)}, {"label", toQt(rule.title)}};
    }
    return choices;
}

QVariantList offersFor(const LayerView& view, KeyId key)
{
    QVariantList offers;
    for (const std::string_view value : closedValuesOf(key)) {
        if (!view.policy().match(key, value))
            offers << QVariantMap{{"value", toQt(value)}, {"jobs", 0}};
    }
    for (const WantedValue& wanted : wantedValues(key, view.state->review.jobs, view.folder)) {
        if (offers.size() < mostWantedOffered)
            offers << QVariantMap{{"value", view.text(wanted.value)}, {"jobs", static_cast<int>(wanted.jobs)}};
    }
    return offers;
}

void fillDetails(QVariantMap& form, const LayerView& view, const PolicyEntry& entry)
{
    form.insert({{"values", view.text(entry.value)},
                 {"reason", view.text(entry.reason)},
                 {"ticket", view.text(entry.ticket)},
                 {"owner", view.text(entry.owner)},
                 {"expires", entry.expires ? toQt(isoDate(*entry.expires)) : ""}});
}

} // namespace

QVariantMap describeEditForm(const LayerView& view, PolicyEdit edit)
{
    const KeyId key = *keyNamed(edit.key);
    const bool isException = key->type == EntryType::Exception;
    const bool isNew = edit.action != PolicyEdit::Action::Amend;
    const bool adds = edit.action == PolicyEdit::Action::Add;
    const Setting* own = view.own() ? view.own()->setting(key) : nullptr;
    if (own && !key->isList() && edit.values.empty())
        edit.values = {own->entries.front().value};
    QVariantMap form{{"edit", QVariant::fromValue(edit)},
                     {"title", toQt(adds ? "Add " + withArticle(key->noun) : std::string(key->label))},
                     {"layer", view.title()},
                     {"key", toQt(key->name)},
                     {"help", toQt(key->help)},
                     {"verb", adds ? "Add" : "Apply"},
                     {"isNew", isNew},
                     {"takesMany", adds && !isException},
                     {"isException", isException},
                     {"canExpire", key->grants()},
                     {"needsReason", isException},
                     {"lockedBy", ""},
                     {"isBuiltIn", false},
                     {"jobs", 0},
                     {"others", QVariantList()},
                     {"remarks", QVariantList()},
                     {"offers", isNew && edit.values.empty() ? offersFor(view, key) : QVariantList()},
                     {"rules", isException ? waivableRules() : QVariantList()},
                     {"values", ""},
                     {"rule", toQt(edit.rule)},
                     {"card", view.text(edit.card)},
                     {"reason", ""},
                     {"ticket", ""},
                     {"owner", ""},
                     {"expires", ""}};
    if (own && !adds) {
        const auto same = std::ranges::find_if(own->entries, [&](const PolicyEntry& entry) {
            return !key->isList() || entry.value == edit.values.front();
        });
        if (same != own->entries.end())
            fillDetails(form, view, *same);
    }
    if (!edit.values.empty())
        form["values"] = view.text(edit.values.front());
    if (edit.details.expires)
        form["expires"] = toQt(*edit.details.expires);
    return form;
}

QVariantList editsLike(const PolicyEdit& proposal, const Snapshot& snapshot)
{
    const RemedyKind remedy = proposal.rule.empty() ? RemedyKind::ChangePolicy : RemedyKind::AskForException;
    const auto cause = std::ranges::find_if(snapshot.causes, [&](const Cause& one) {
        return one.kind == CauseKind::Blocking && one.value == proposal.values.front() &&
               (proposal.rule.empty() ? one.rule->policyKey == proposal.key : one.rule->name == proposal.rule);
    });
    if (cause == snapshot.causes.end() || proposal.action != PolicyEdit::Action::Add)
        return {};
    QVariantList others;
    std::set<std::pair<std::string, std::string>> made{{proposal.folder, proposal.card}};
    for (const Occurrence occurrence : cause->occurrences) {
        const Verdict& job = snapshot.report.jobs[occurrence.job];
        const std::optional<PolicyEdit> edit = proposedEdit(remedy, job.findings[occurrence.finding], job);
        if (edit && edit->action == proposal.action && made.emplace(edit->folder, edit->card).second)
            others << QVariant::fromValue(*edit);
        if (others.size() >= mostEditsAtOnce)
            return {};
    }
    return others;
}

QVariantMap describeEntryForm(const LayerView& view, const EntryInForce& item)
{
    const PolicyEntry& entry = *item.entry;
    const bool isList = entry.key->isList();
    QVariantMap form =
        describeEditForm(view, editOf(view, isList ? PolicyEdit::Action::Amend : PolicyEdit::Action::Set, entry));
    fillDetails(form, view, entry);
    QVariantList remarks;
    for (const Finding& finding : view.state->lint.findingsFor(entry))
        remarks << toQt(messageWithHelp(finding));
    form.insert({{"layer", view.of(*item.layer).title()},
                 {"card", view.text(cardsOf(entry))},
                 {"remarks", remarks},
                 {"jobs", static_cast<int>(view.jobsUsing(entry).size())},
                 {"lockedBy", mayChange(item, view.folder) ? "" : view.of(*item.layer).title()},
                 {"isBuiltIn", entry.isBuiltIn()}});
    return form;
}

} // namespace jobgate::console
