#include "policy/diff.h"

#include "base/paths.h"
#include "policy/coverage.h"
#include "policy/edit/outline.h"
#include "policy/shown.h"
#include "policy/signer_lines.h"
#include "scan/masking/mask.h"

#include <map>
#include <set>

namespace jobgate {
namespace {

Direction opposite(Direction direction)
{
    return direction == Direction::Widens ? Direction::Narrows : Direction::Widens;
}

/// One tree's policy for a folder.
struct DiffSide {
    DiffSide(const PolicyTree& tree, const std::string& folder)
        : policy(*tree.policyFor(folder)),
          inherited(folder == "." ? nullptr : tree.policyFor(parentPath(folder)).get()),
          layer(policy.layers().size() > 1 && policy.layers().back()->folder == folder ? policy.layers().back().get()
                                                                                       : nullptr)
    {
    }

    const Setting* own(KeyId key) const { return layer ? layer->setting(key) : nullptr; }

    /// What the folder says under a key that is a number. At the root, that may be the company's word.
    const PolicyEntry* number(KeyId key) const
    {
        if (!inherited)
            return policy.budgetEntry(key);
        return own(key) ? &own(key)->entries.front() : nullptr;
    }

    /// Whether an allowlist's entry would let nothing through. A runner is always listed, since it says more than where
    /// it goes.
    bool bans(const PolicyEntry& entry) const { return !entry.runner && banOver(entry, policy); }

    const Policy& policy;
    /// Null for the organisation.
    const Policy* inherited;
    /// The folder's own file, if it has one.
    const Layer* layer;
};

/// The entry of `policy` that is written like this one and lasts longest, expired or not.
const PolicyEntry* twinOf(const PolicyEntry& entry, const Policy& policy)
{
    const PolicyEntry* twin = nullptr;
    const auto note = [&](const PolicyEntry& other) {
        if (other.normal == entry.normal && other.rule == entry.rule && other.cards == entry.cards &&
            (!twin || lastDayOf(other) > lastDayOf(*twin)))
            twin = &other;
        return false;
    };
    Match never;
    policy.search(entry.key, bucketOf(entry), note, never);
    if (entry.key->type == EntryType::FilePattern) {
        for (const std::string_view piece : plainPiecesOf(entry.normal))
            policy.search(entry.key, piece, note, never);
    }
    return twin;
}

/// What `wide` lets through that `narrow` does not, beside where it goes.
std::vector<std::string> extraSight(const Runner& wide, const Runner& narrow)
{
    std::vector<std::string> extra;
    for (const std::string& dataClass : wide.dataClasses) {
        if (!narrow.maySee(dataClass))
            extra.push_back(quote(dataClass));
    }
    if (wide.toolchains && !narrow.toolchains)
        extra.emplace_back("toolchains");
    return extra;
}

class FolderDiff {
public:
    FolderDiff(const PolicyTree& before, const PolicyTree& after, const std::string& folder)
        : m_folder(folder), m_before(before, folder), m_after(after, folder)
    {
    }

    std::vector<PolicyChange> changes()
    {
        for (std::size_t i = 0; i < policyKeys.size(); ++i) {
            const KeyId key = KeyId::at(i);
            if (key->isNumber())
                compareNumber(key);
            else if (key == KeyId("extends"))
                compareCompanies();
            else if (restrictsOnceSet(key))
                compareOptionalList(key);
            else if (m_before.layer != m_after.layer || m_before.policy.asOf() != m_after.policy.asOf())
                compareList(key);
        }
        // Whoever deletes a policy takes away the place where its owners are asked, so it never passes unremarked.
        if (m_before.layer && !m_after.layer &&
            std::ranges::count(m_changes, Direction::Widens, &PolicyChange::direction) == 0)
            add(std::nullopt, m_before.layer->source->path(), Direction::Widens, "deleted", {});
        return std::move(m_changes);
    }

private:
    void add(std::optional<KeyId> key, std::string_view value, Direction direction, std::string detail, Place place)
    {
        m_changes.push_back({m_folder, key, printable(value), direction, std::move(detail), std::move(place)});
    }

    void compareNumber(KeyId key)
    {
        const std::optional<int> before = m_before.policy.budget(key);
        const std::optional<int> after = m_after.policy.budget(key);
        const auto written = [&](const DiffSide& side) { return side.number(key) ? side.number(key)->normal : ""; };
        if (before == after || written(m_before) == written(m_after) ||
            (m_before.inherited && m_before.inherited->budget(key) == before &&
             m_after.inherited->budget(key) == after))
            return;
        const auto text = [](std::optional<int> budget) { return budget ? concat(*budget) : "unlimited"; };
        const bool raised = !after || (before && *after > *before);
        add(key, text(after), raised == (key->kind == KeyKind::Budget) ? Direction::Widens : Direction::Narrows,
            concat(raised ? "raised" : "lowered", " from ", text(before), " to ", text(after)),
            (m_after.number(key) ? m_after : m_before).number(key)->place);
    }

    /// What the company's policy says is compared under each key. Here it is whose policy that is.
    void compareCompanies()
    {
        const Layer* before = m_before.inherited ? nullptr : m_before.policy.company();
        const Layer* after = m_after.inherited ? nullptr : m_after.policy.company();
        const auto widens = [&](const DiffSide& side, std::string detail) {
            add(KeyId("extends"), hidden(side.own("extends")->entries.front().value), Direction::Widens,
                std::move(detail), side.own("extends")->key);
        };
        const auto originOf = [](const Layer& layer) { return layer.record ? layer.record->origin : PolicyOrigin(); };
        if (before && !after)
            widens(m_before, "removed, so the company's policy no longer holds");
        else if (after && after->isEditedCopy && (!before || before->source->text() != after->source->text()))
            widens(m_after, "the copy was edited by hand");
        else if (before && before->record && originOf(*before) != originOf(*after))
            widens(m_after, "it now comes from another source");
    }

    /// A list that allows anything until some layer sets it.
    void compareOptionalList(KeyId key)
    {
        const bool wasSet = m_before.policy.isSet(key);
        const bool isSet = m_after.policy.isSet(key);
        const auto inherits = [&](const DiffSide& side) { return side.inherited && side.inherited->isSet(key); };
        if (wasSet && isSet)
            compareList(key, inherits(m_before) != inherits(m_after));
        else if (wasSet && !inherits(m_before))
            add(key, "*", Direction::Widens, concat("the key is gone, so any ", key->noun, " passes"),
                m_before.policy.placeOf(key));
        else if (isSet && !inherits(m_after))
            add(key, "*", Direction::Narrows, concat("the key is new, so only a listed ", key->noun, " passes"),
                m_after.policy.placeOf(key));
    }

    void compareList(KeyId key, bool withInherited = false)
    {
        const bool adds = key->kind != KeyKind::Ban && key->kind != KeyKind::Requirement;
        const Direction gain = adds ? Direction::Widens : Direction::Narrows;
        for (const PolicyEntry* entry : uncovered(key, m_after, m_before, withInherited)) {
            if (m_after.bans(*entry))
                continue;
            const PolicyEntry* twin = key->grants() ? twinOf(*entry, m_before.policy) : nullptr;
            addEntry(*entry, gain, twin ? twinChange(*twin, *entry, gain) : arrival(*entry), entry->place);
        }
        for (const PolicyEntry* entry : uncovered(key, m_before, m_after, withInherited)) {
            if (m_before.bans(*entry) && m_after.bans(*entry))
                continue;
            const PolicyEntry* twin = key->grants() ? twinOf(*entry, m_after.policy) : nullptr;
            const std::string_view gone = entry->isBuiltIn() ? "a default that the new list leaves out" : "removed";
            std::string detail = twin ? twinChange(*entry, *twin, opposite(gain)) : std::string(gone);
            if (!detail.empty())
                addEntry(*entry, opposite(gain), std::move(detail), (twin ? twin : entry)->place);
        }
    }

    /// The entries of one side, each once, that say something which the other side does not.
    static std::vector<const PolicyEntry*> uncovered(KeyId key, const DiffSide& side, const DiffSide& other,
                                                     bool withInherited)
    {
        std::vector<const PolicyEntry*> found;
        std::map<std::tuple<std::string_view, std::string_view, std::string_view>, std::size_t> positions;
        for (const Setting* setting : side.policy.settings(key)) {
            if (side.inherited && !withInherited && setting != side.own(key))
                continue;
            for (const PolicyEntry& entry : setting->entries) {
                const auto lasts = [&](const PolicyEntry* cover) { return lastDayOf(*cover) >= lastDayOf(entry); };
                if (!entry.holdsOn(side.policy.asOf()) ||
                    std::ranges::any_of(entriesCovering(other.policy, entry), lasts))
                    continue;
                const auto [position, isNew] = positions.try_emplace(
                    {entry.normal, entry.rule ? (*entry.rule)->name : "", entry.cards}, found.size());
                if (isNew)
                    found.push_back(&entry);
                else if (!lasts(found[position->second]))
                    found[position->second] = &entry;
            }
        }
        return found;
    }

    std::string arrival(const PolicyEntry& entry) const
    {
        if (entry.isBuiltIn())
            return "a default that holds again";
        return concat("added", lastDayOf(entry) == Date::max() ? "" : ", until " + isoDate(lastDayOf(entry)),
                      entry.runner ? ": " + hidden(summaryOf(*entry.runner)) : "");
    }

    /// What either policy calls a secret is one.
    std::string hidden(std::string text) const
    {
        return maskedName(maskedName(std::move(text), m_before.policy.scanner()), m_after.policy.scanner());
    }

    /// What has changed in one direction between two entries of one name. A runner that goes elsewhere only widens.
    std::string twinChange(const PolicyEntry& before, const PolicyEntry& after, Direction direction) const
    {
        if (!after.runner)
            return expiryChange(before, after);
        const bool widens = direction == Direction::Widens;
        const PolicyEntry& wide = widens ? after : before;
        const PolicyEntry& narrow = widens ? before : after;
        std::vector<std::string> parts;
        for (const std::string_view key : split(widens ? "agent command api endpoint model key" : "", " ")) {
            const auto shown = [&](const PolicyEntry& entry) {
                const std::string detail = runnerDetail(*entry.runner, key);
                return detail.empty() ? "none" : concat("`", printable(hidden(detail)), "`");
            };
            if (runnerDetail(*before.runner, key) != runnerDetail(*after.runner, key))
                parts.push_back(concat(key, " changed from ", shown(before), " to ", shown(after)));
        }
        if (const std::vector<std::string> extra = extraSight(*wide.runner, *narrow.runner); !extra.empty())
            parts.push_back(concat(widens ? "may now see " : "may no longer see ", hidden(joined(extra, ", "))));
        if (lastDayOf(wide) > lastDayOf(narrow) || !narrow.holdsOn((widens ? m_before : m_after).policy.asOf()))
            parts.push_back(expiryChange(before, after));
        return joined(parts, "; ");
    }

    std::string expiryChange(const PolicyEntry& before, const PolicyEntry& after) const
    {
        if (!before.expires || !after.expires)
            return after.expires ? "now expires after " + isoDate(*after.expires) : "no longer expires";
        if (before.expires != after.expires)
            return concat("expiry moved from ", isoDate(*before.expires), " to ", isoDate(*after.expires));
        return (after.holdsOn(m_after.policy.asOf()) ? "holds until " : "expired after ") + isoDate(*after.expires);
    }

    void addEntry(PolicyEntry entry, Direction direction, std::string detail, const Place& place)
    {
        // What either policy calls a secret is one.
        for (const DiffSide* side : {&m_before, &m_after}) {
            entry.value = maskedValue(entry, side->policy);
            entry.cards = masked(entry.cards, side->policy.scanner());
        }
        if (!entry.file.empty())
            detail = concat("found in ", quote(hidden(entry.file)), "; ", detail);
        if (entry.rule)
            detail =
                concat("waives ", quote((*entry.rule)->name), " on ",
                       entry.coversEveryCard() ? std::string(cardsOf(entry)) : quote(cardsOf(entry)), "; ", detail);
        add(entry.key, entry.value, direction, std::move(detail), place);
    }

    const std::string& m_folder;
    DiffSide m_before;
    DiffSide m_after;
    std::vector<PolicyChange> m_changes;
};

std::set<std::string> signerTerms(std::string_view text)
{
    std::set<std::string> terms;
    std::ranges::transform(readSignerLines(text), std::inserter(terms, terms.end()), &SignerLine::terms);
    return terms;
}

} // namespace

std::string_view nameOf(Direction direction)
{
    return direction == Direction::Widens ? "widens" : "narrows";
}

std::vector<PolicyChange> diffPolicies(const PolicyTree& before, const PolicyTree& after)
{
    std::set<std::string> teams;
    for (const PolicyTree* tree : {&before, &after}) {
        for (const LayerPtr& layer : tree->files())
            teams.insert(layer->folder);
    }
    teams.erase(".");
    std::vector<PolicyChange> changes;
    std::vector<PolicyChange> narrowing;
    const auto compare = [&](const std::string& folder) {
        for (PolicyChange& change : FolderDiff(before, after, folder).changes())
            (change.direction == Direction::Widens ? changes : narrowing).push_back(std::move(change));
    };
    compare(".");
    std::ranges::for_each(teams, compare);
    std::ranges::move(narrowing, std::back_inserter(changes));
    return changes;
}

std::vector<PolicyChange> diffSigners(std::string_view before, std::string_view after, const Policy& organisation)
{
    std::vector<PolicyChange> changes;
    const auto listMissing = [&](std::string_view text, std::string_view other, Direction direction) {
        const std::set<std::string> others = signerTerms(other);
        for (const std::string& line : signerTerms(text)) {
            if (!others.contains(line))
                changes.push_back({".", KeyId("allowed_signers"),
                                   safeText(split(line, " ").front(), organisation.scanner()), direction,
                                   direction == Direction::Widens ? "key added" : "key removed",
                                   organisation.placeOf("allowed_signers")});
        }
    };
    listMissing(after, before, Direction::Widens);
    listMissing(before, after, Direction::Narrows);
    return changes;
}

} // namespace jobgate
