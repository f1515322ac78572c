#include "policy/edit/policy_edit_checks.h"

#include "base/names.h"
#include "base/paths.h"
#include "document/scalars.h"
#include "policy/values/file_pattern.h"
#include "scan/fingerprints.h"
#include "scan/masking/mask.h"

namespace jobgate {
namespace {

Policy policyAbove(const std::string& folder, const std::vector<LayerPtr>& others)
{
    Policy policy(today());
    for (const LayerPtr& layer : others) {
        if (layer->level == Layer::Level::Team && !isWithin(folder, layer->folder))
            continue;
        if (auto longer = policy.with(layer))
            policy = std::move(*longer);
    }
    return policy;
}

/// A policy is committed and quoted in reviews, so it is no place for a secret.
Result<Done> checkHoldsNoSecret(std::string_view text, const Scanner& scanner)
{
    for (const Detection& found : scanner.scanText(text)) {
        if (found.rule == RuleId("secret-in-file"))
            return Error{concat("this would write a secret (", found.label,
                                ") into the policy; give its name or, in an exception, its fingerprint")};
    }
    return Done{};
}

Result<Done> checkNewException(const PolicyEdit& edit)
{
    const bool namesCard = !trimmed(edit.card).empty();
    if (trimmed(edit.rule).empty() || (!namesCard && edit.files.empty()) ||
        trimmed(edit.details.reason.value_or("")).empty())
        return Error{"an exception needs a rule, a card or a file, a value and a reason"};
    const auto rule = ruleNamed(edit.rule);
    if (!rule)
        return Error{concat("no rule is named ", quote(edit.rule))};
    if (!(*rule)->isWaivable())
        return Error{concat("no exception can waive ", quote((*rule)->name))};
    if (std::ranges::any_of(edit.values, [&](const std::string& value) { return lacksFingerprint(*rule, value); }))
        return Error{concat("an exception to ", quote((*rule)->name),
                            " takes a fingerprint, and never the value itself; `jobgate ",
                            findsValuesInFiles(*rule) ? "scan FILE" : "check",
                            "` prints one under each finding, as eight of `0-9` and `a-f`")};
    if (const auto pattern = normalPattern(edit.card); namesCard && !pattern)
        return Error{concat("the card pattern ", quote(edit.card), " ", pattern.error().message)};
    return Done{};
}

} // namespace

std::string comparedValue(KeyId key, std::string_view rule, std::string_view value)
{
    if (const auto waived = ruleNamed(rule))
        return waivedValue(*waived, value);
    auto normal = key->type == EntryType::Regex ? Error{} : normalEntry(key, value);
    return normal ? std::move(*normal) : std::string(trimmed(value));
}

PolicyEditChecks::PolicyEditChecks(const PolicyEdit& edit, const std::vector<LayerPtr>& others, Scanner scanner)
    : m_edit(edit), m_others(others), m_inherited(policyAbove(edit.folder, others)), m_scanner(std::move(scanner))
{
}

const PolicyEntry* PolicyEditChecks::inheritedEntry(KeyId key, std::string_view value) const
{
    if (key->type == EntryType::Exception || !key->isList())
        return nullptr;
    const std::string normal = comparedValue(key, "", value);
    for (const Setting* setting : m_inherited.settings(key)) {
        const auto found = std::ranges::find(setting->entries, normal, &PolicyEntry::normal);
        if (found != setting->entries.end())
            return &*found;
    }
    return nullptr;
}

Result<Done> PolicyEditChecks::checkShape(KeyId key) const
{
    using enum PolicyEdit::Action;
    const PolicyEdit::Action action = m_edit.action;
    const auto& [reason, ticket, owner, expires, runner] = m_edit.details;
    if (!key->isList() && (action == Add || (action == Set && m_edit.values.size() != 1)))
        return Error{concat(quote(key->name), " takes a single value, which is set and not added to")};
    if (m_edit.values.empty() && action != Set)
        return Error{concat("name the ", key->noun)};
    if (key->type != EntryType::Exception && !(m_edit.rule.empty() && m_edit.card.empty() && m_edit.files.empty()))
        return Error{"only an exception has a rule, a card and a file"};
    if (key->type != EntryType::Runner && !runner.empty())
        return Error{concat("only a runner has ", quote(runner.begin()->first))};
    const std::string_view day = expires ? trimmed(*expires) : "";
    if (!day.empty() && !key->grants())
        return Error{concat("only allowlists and exceptions expire, and ", quote(key->name), " is neither")};
    if (!day.empty() && !parseDate(day))
        return Error{"write the expiry as year, month and day, such as 2027-03-01"};
    std::string details = concat(reason.value_or(""), "\n", ticket.value_or(""), "\n", owner.value_or(""));
    for (const auto& [name, text] : runner)
        details += "\n" + text;
    for (const auto& [value, file] : m_edit.files)
        details += "\n" + file;
    if (contains(details, maskRun))
        return Error{"this text holds a mask in place of a hidden value; type it again in full"};
    if (auto done = checkHoldsNoSecret(details, m_scanner); !done)
        return done;
    return key->type == EntryType::Exception && (action == Add || action == Set) && !m_edit.values.empty()
               ? checkNewException(m_edit)
               : Done{};
}

Result<Done> PolicyEditChecks::checkNewValue(KeyId key, std::string_view value) const
{
    const auto normal = contains(value, maskRun) ? Error{"holds a mask"} : normalEntry(key, value);
    if (!normal)
        return Error{concat(quote(value), " ", normal.error().message)};
    // One pattern may well match the text of another.
    if (auto done = checkHoldsNoSecret(value, key->type == EntryType::Regex ? Scanner::builtIn() : m_scanner); !done)
        return done;
    if (const PolicyEntry* same = key->type == EntryType::Toolchain ? inheritedEntry(key, value) : nullptr;
        same && same->isBuiltIn())
        return Error{concat(quote(value), " is built in already")};
    if (key == KeyId("extends"))
        return Error{"`extends` is set by `jobgate policy pull SOURCE`, which makes the copy that it names"};
    const Layer* company = m_inherited.company();
    if (m_edit.folder == "." && (!company || staysWithRepository(key, *company)))
        return Done{};
    return checkAgainstInherited(key, value, *normal);
}

Result<Done> PolicyEditChecks::checkAgainstInherited(KeyId key, std::string_view value, std::string_view normal) const
{
    const Layer* company = m_inherited.company();
    if (key->kind == KeyKind::OrganisationOnly)
        return Error{
            concat("only ", company ? "the company's policy" : "the organisation", " sets ", quote(key->name))};
    if (key->grants() && !m_inherited.match("teams_may_add", key->name))
        return Error{
            concat(company ? "the company's policy does not let others" : "the organisation does not let teams",
                   " add to ", quote(key->name), "; its `teams_may_add` would have to name that key")};
    if (const auto limit = key->isNumber() ? m_inherited.budget(key) : std::nullopt;
        limit && key->isStricter(*limit, *parseCount(normal))) {
        const bool raises = key->kind == KeyKind::Budget;
        return Error{concat(m_edit.folder == "." ? "a repository" : "a team", " cannot ", raises ? "raise " : "lower ",
                            quote(key->name), raises ? " above the " : " below the ", *limit, " that it inherits")};
    }
    // A built-in ban spares templates, so writing it down is no repeat.
    if (const PolicyEntry* same = inheritedEntry(key, value);
        same && !same->expires && (key->grants() || !same->isBuiltIn()))
        return Error{concat(quote(value), " is already inherited, from ", same->place.pathAndLine())};
    return Done{};
}

std::pair<Findings, Findings> PolicyEditChecks::faultsOf(const SourcePtr& source) const
{
    const Layer* company = m_inherited.company();
    auto layer = readLayer(source, m_edit.folder, openingOnly(company ? company->source : nullptr));
    if (!layer)
        return {std::move(layer.error()), Findings()};
    std::vector<LayerPtr> layers = m_others;
    std::erase_if(layers, [&](const LayerPtr& other) { return other.get() == company; });
    layers.push_back(*layer);
    auto tree = PolicyTree::build(std::move(layers), m_inherited.asOf());
    return {{}, tree ? Findings() : std::move(tree.error())};
}

Result<Done, Failure> PolicyEditChecks::checkOutcome(const SourcePtr& before, EditedFile& after) const
{
    const auto [unread, misplaced] = faultsOf(after.source);
    const Findings& faults = unread.empty() ? misplaced : unread;
    if (faults.empty())
        return Done{};
    const auto [wasUnread, wasMisplaced] = faultsOf(before);
    const bool wasBlank = Document::parse(before)->root().isNull();
    if (wasBlank || (wasUnread.empty() && wasMisplaced.empty()))
        return Failure{"the edit would make the policy invalid", faults};
    if (std::pair(unread.size(), misplaced.size()) >= std::pair(wasUnread.size(), wasMisplaced.size()))
        return Failure{"the policy is invalid, and this edit does not repair it", faults};
    after.notes.push_back(concat("The policy is still invalid: ", faults.front().place.pathAndLine(), ": ",
                                 masked(faults.front().message, m_scanner), "."));
    return Done{};
}

} // namespace jobgate
