#include "console/policy/entry_form.h"

#include "console/support/qt_text.h"
#include "gates/gate_context.h"
#include "policy/shown.h"
#include "policy/values/entry_keys.h"
#include "policy/values/file_pattern.h"
#include "report/finding_text.h"

#include <set>

namespace jobgate::console {
namespace {

constexpr qsizetype mostWantedOffered = 6;
/// Past this, a pattern or the organisation's layer serves better than an entry each.
constexpr qsizetype mostEditsAtOnce = 100;

QList<Choice> waivableRules()
{
    QList<Choice> choices;
    for (const Rule& rule : rules) {
        if (rule.isWaivable())
            choices << Choice{.value = toQt(rule.name), .label = toQt(rule.title)};
    }
    return choices;
}

QList<OfferInfo> offersFor(const LayerView& view, KeyId key)
{
    QList<OfferInfo> offers;
    for (const std::string_view value : closedValuesOf(key)) {
        if (!view.policy().match(key, value))
            offers << OfferInfo{.value = toQt(value)};
    }
    for (const WantedValue& wanted : wantedValues(key, view.state->review.jobs, view.folder)) {
        if (offers.size() < mostWantedOffered)
            offers << OfferInfo{.value = view.text(wanted.value), .jobs = static_cast<int>(wanted.jobs)};
    }
    // What the organisation's list has left out of the built-in one.
    const Setting* defaults = key->replacesBuiltIn() ? builtInLayer()->setting(key) : nullptr;
    for (const PolicyEntry& entry : defaults ? std::span(defaults->entries) : std::span<const PolicyEntry>()) {
        if (!view.policy().match(key, entry.value) &&
            std::ranges::count(offers, toQt(entry.value), &OfferInfo::value) == 0)
            offers << OfferInfo{.value = toQt(entry.value)};
    }
    return offers;
}

QString placeWaivedBy(const PolicyEdit& exception, const LayerView& view)
{
    const auto cards = normalPattern(exception.card);
    return view.foundAt({.key = "exceptions",
                         .value = exception.values.front(),
                         .cards = cards ? *cards : std::string(everyCard),
                         .file = exception.files.empty() ? "" : exception.files.begin()->second});
}

void fillDetails(EntryForm& form, const LayerView& view, const PolicyEntry& entry)
{
    form.shown.values = shown(maskedValue(entry, view.policy()));
    form.shown.reason = view.text(entry.reason);
    form.shown.ticket = view.text(entry.ticket);
    form.shown.owner = view.text(entry.owner);
    form.shown.expires = entry.expires ? toQt(isoDate(*entry.expires)) : "";
    if (entry.runner)
        form.runner = describeRunnerForm(view, entry.runner.get(), entry.value);
}

} // namespace

EntryForm describeEditForm(const LayerView& view, PolicyEdit edit)
{
    const KeyId key = *keyNamed(edit.key);
    const bool isException = key->type == EntryType::Exception;
    const bool isRunner = key->type == EntryType::Runner;
    const bool isNew = edit.action != PolicyEdit::Action::Amend;
    const bool adds = edit.action == PolicyEdit::Action::Add;
    const Setting* own = view.own() ? view.own()->setting(key) : nullptr;
    if (own && !key->isList() && edit.values.empty())
        edit.values = {own->entries.front().value};
    EntryForm form{.edit = {edit},
                   .title = toQt(adds ? "Add " + withArticle(key->noun) : std::string(key->label)),
                   .layer = view.title(),
                   .help = toQt(key->help),
                   .verb = adds ? "Add" : "Apply",
                   .isNew = isNew,
                   .takesMany = adds && !isException && !isRunner,
                   .isException = isException,
                   .isRunner = isRunner,
                   .canExpire = key->grants(),
                   .needsReason = isException || needsReason(edit, view.savedPolicy()),
                   .delegates =
                       adds && view.folder != "." && !view.policy().company() && awaitsDelegation(view.policy(), key),
                   .foundAt = isException && !edit.values.empty() ? placeWaivedBy(edit, view) : QString(),
                   .namesFile = !edit.files.empty(),
                   .offers = isNew && edit.values.empty() ? offersFor(view, key) : QList<OfferInfo>(),
                   .rules = isException ? waivableRules() : QList<Choice>(),
                   .shown = {.rule = toQt(edit.rule), .card = view.text(edit.card)},
                   .hints = {.reason = toQt(helpOnDetail("reason")),
                             .ticket = toQt(helpOnDetail("ticket")),
                             .owner = toQt(helpOnDetail("owner"))}};
    if (isRunner)
        form.runner = describeRunnerForm(view, nullptr, edit.values.empty() ? "" : edit.values.front());
    if (own && !adds) {
        const auto same = std::ranges::find_if(own->entries, [&](const PolicyEntry& entry) {
            return !key->isList() || entry.value == edit.values.front();
        });
        if (same != own->entries.end())
            fillDetails(form, view, *same);
    }
    if (!edit.values.empty())
        form.shown.values = view.text(edit.values.front());
    if (edit.details.expires)
        form.shown.expires = toQt(*edit.details.expires);
    return form;
}

QList<EditHandle> editsLike(const PolicyEdit& proposal, const Snapshot& snapshot)
{
    const RemedyKind remedy = proposal.rule.empty() ? RemedyKind::ChangePolicy : RemedyKind::AskForException;
    const auto cause = std::ranges::find_if(snapshot.causes, [&](const Cause& one) {
        return one.kind == CauseKind::Blocking && one.value == proposal.values.front() &&
               (proposal.rule.empty() ? one.rule->policyKey == proposal.key : one.rule->name == proposal.rule);
    });
    if (cause == snapshot.causes.end() || proposal.action != PolicyEdit::Action::Add)
        return {};
    QList<EditHandle> others;
    std::set<std::pair<std::string, std::string>> made{{proposal.folder, proposal.card}};
    for (const Occurrence occurrence : cause->occurrences) {
        const Verdict& job = snapshot.report.jobs[occurrence.job];
        std::optional<PolicyEdit> edit = proposedEdit(remedy, job.findings[occurrence.finding], job);
        if (const auto forTeam = edit && proposal.folder != "." ? proposedForTeam(*edit, job) : std::nullopt)
            edit = forTeam;
        if (edit && edit->action == proposal.action && made.emplace(edit->folder, edit->card).second)
            others << EditHandle{*edit};
        if (others.size() >= mostEditsAtOnce)
            return {};
    }
    return others;
}

EntryForm describeEntryForm(const LayerView& view, const EntryInForce& item)
{
    const PolicyEntry& entry = *item.entry;
    const bool isList = entry.key->isList();
    EntryForm form =
        describeEditForm(view, editOf(view, isList ? PolicyEdit::Action::Amend : PolicyEdit::Action::Set, entry));
    fillDetails(form, view, entry);
    QStringList remarks;
    for (const Finding& finding : view.state->lint.findingsFor(entry))
        remarks << toQt(messageWithHelp(finding));
    form.layer = view.of(*item.layer).title();
    form.shown.card = entry.coversEveryCard() ? QString() : view.text(cardsOf(entry));
    form.remarks = remarks.join(' ');
    form.jobs = static_cast<int>(view.jobsUsing(entry).size());
    form.lockedBy = mayChange(item, view.policy(), view.folder) ? "" : view.of(*item.layer).title();
    form.isBuiltIn = entry.isBuiltIn();
    return form;
}

} // namespace jobgate::console
