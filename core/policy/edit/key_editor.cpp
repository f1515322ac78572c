#include "policy/edit/key_editor.h"

#include "base/names.h"
#include "document/scalars.h"
#include "policy/edit/outline.h"
#include "policy/values/command_words.h"
#include "policy/values/file_pattern.h"
#include "scan/fingerprints.h"

#include <unordered_set>

namespace jobgate {
namespace {

std::string_view detailOf(const Node& item, std::string_view name)
{
    const Member* member = item.find(name);
    return trimmed(member ? member->value.text() : "");
}

std::string comparedPattern(std::string_view pattern)
{
    auto normal = normalPattern(pattern.empty() ? everyCard : pattern);
    return normal ? std::move(*normal) : std::string(pattern);
}

/// What cannot be cut up is written as it was typed, for the policy's reader to explain.
Value runnerValue(std::string_view key, std::string_view text)
{
    if (text.empty())
        return Value::ofText("");
    if (const auto words = key == "command" ? wordsOfLine(text) : Error{})
        return Value::ofTexts(*words);
    if (key == "data_classes") {
        const std::vector<std::string_view> names = split(text, "[], \t\r\n");
        return Value::ofTexts({names.begin(), names.end()});
    }
    if (const auto flag = key == "toolchains" ? parseFlag(text) : std::nullopt)
        return Value::ofLiteral(*flag ? "true" : "");
    return Value::ofText(text);
}

bool isTakenAway(const Value& detail)
{
    return detail.isScalar() && detail.text.empty();
}

/// The details that an edit gives, under their keys.
std::vector<std::pair<std::string, Value>> givenDetails(const EntryDetails& details)
{
    std::vector<std::pair<std::string, Value>> given;
    for (const EntryKey& key : runnerKeys) {
        if (const auto found = details.runner.find(key.name); found != details.runner.end())
            given.emplace_back(key.name, runnerValue(key.name, trimmed(found->second)));
    }
    for (const auto& [name, text] :
         {std::pair("reason", details.reason), {"ticket", details.ticket}, {"owner", details.owner}}) {
        if (text)
            given.emplace_back(name, Value::ofText(trimmed(*text)));
    }
    if (details.expires) {
        const auto day = parseDate(trimmed(*details.expires));
        given.emplace_back("expires", Value::ofLiteral(day ? isoDate(*day) : ""));
    }
    return given;
}

class KeyEditor {
public:
    KeyEditor(DocumentEditor& editor, KeyId key, const PolicyEdit& edit, const PolicyEditChecks& checks,
              EditedFile& outcome)
        : m_editor(editor),
          m_key(key),
          m_path(editor.pathTo({}, key->name)),
          m_edit(edit),
          m_checks(checks),
          m_outcome(outcome)
    {
    }

    Result<Done> run(bool isStarter)
    {
        using enum PolicyEdit::Action;
        if (m_edit.action == RemoveKey)
            return removeKey();
        Result<Done> done = m_checks.checkShape(m_key);
        if (done && m_edit.action == Set)
            return m_key->isList() ? setList() : setSingle();
        const bool startsFromDefault = hasDefault() && !m_editor.find(m_path);
        if (done && startsFromDefault) {
            done = m_editor.insert(m_path, defaults().items);
            note("starts from the built-in list, which it now replaces");
        }
        if (done && m_edit.action == Add)
            return add(m_edit.values, startsFromDefault || isStarter);
        for (const std::string& value : m_edit.values)
            done = done ? change(value) : done;
        return done;
    }

private:
    void note(std::string_view text) { m_outcome.notes.push_back(concat(quote(m_key->name), " ", text, ".")); }

    bool hasDefault() const
    {
        return m_edit.folder == "." && !m_checks.inherited().company() && m_key->replacesBuiltIn() &&
               builtInLayer()->setting(m_key);
    }

    /// Whether the key restricts jobs just by being there.
    bool restrictsWhenEmpty() const { return restrictsOnceSet(m_key) && !m_checks.inherited().isSet(m_key); }

    /// What the list holds while its key is absent.
    Value defaults() const
    {
        Value list = Value::ofList({});
        for (const PolicyEntry& entry :
             hasDefault() ? std::span(builtInLayer()->setting(m_key)->entries) : std::span<const PolicyEntry>())
            list.items.push_back(Value::ofText(entry.value));
        return list;
    }

    std::span<const Node> items() const
    {
        const Node* list = m_editor.find(m_path);
        return list ? list->items() : std::span<const Node>();
    }

    bool namesCards() const { return !m_edit.card.empty() || !m_edit.files.empty(); }

    /// Whether an item has the rule and the card that the edit names, if it names any.
    bool isInScope(const Node& item) const
    {
        return (m_edit.rule.empty() || sameName(detailOf(item, "rule"), m_edit.rule)) &&
               (!namesCards() || comparedPattern(detailOf(item, "card")) == comparedPattern(m_edit.card));
    }

    std::string comparedItem(const Node& item) const
    {
        return comparedValue(m_key, detailOf(item, "rule"),
                             item.isMap() ? detailOf(item, m_key->valueKey()) : item.text());
    }

    std::vector<std::size_t> indicesOf(std::string_view value) const
    {
        std::vector<std::size_t> found;
        const std::span<const Node> all = items();
        const std::string wanted = comparedValue(m_key, "", value);
        for (std::size_t i = 0; i < all.size(); ++i) {
            const std::string_view rule = detailOf(all[i], "rule");
            if (isInScope(all[i]) &&
                comparedItem(all[i]) == (rule.empty() ? wanted : comparedValue(m_key, rule, value)))
                found.push_back(i);
        }
        return found;
    }

    Value newEntry(std::string_view value) const
    {
        Value entry;
        if (m_key->type == EntryType::Exception) {
            entry.member("rule") = Value::ofText((*ruleNamed(m_edit.rule))->name);
            if (!trimmed(m_edit.card).empty())
                entry.member("card") = Value::ofText(trimmed(m_edit.card));
            if (const auto file = m_edit.files.find(std::string(value)); file != m_edit.files.end())
                entry.member("file") = Value::ofText(file->second);
        }
        entry.member(m_key->valueKey()) = newValue(value);
        for (auto& [name, detail] : givenDetails(m_edit.details)) {
            if (!isTakenAway(detail))
                entry.member(name) = std::move(detail);
        }
        return entry.items.size() == 1 ? newValue(value) : entry;
    }

    Value newValue(std::string_view value) const
    {
        return m_key->isNumber() ? Value::ofLiteral(*normalEntry(m_key, value)) : Value::ofText(trimmed(value));
    }

    /// With `mayAmend`, a value that is there takes the details, and is not refused.
    Result<Done> add(const std::vector<std::string>& values, bool mayAmend)
    {
        std::unordered_set<std::string> present;
        for (const Node& item : items()) {
            if (isInScope(item))
                present.insert(comparedItem(item));
        }
        std::unordered_set<std::string> taken;
        std::vector<Value> entries;
        std::vector<std::string_view> builtIn;
        for (const std::string& value : values) {
            const std::string compared = comparedValue(m_key, m_edit.rule, value);
            if (!taken.insert(compared).second)
                continue;
            if (present.contains(compared) && !mayAmend) {
                const Place place{m_editor.source(), items()[indicesOf(value).front()].span()};
                return Error{concat(quote(m_key->name), " already has ", quote(value), ", at ", place.pathAndLine())};
            }
            if (auto done = present.contains(compared) ? amend(m_path / indicesOf(value).front())
                                                       : m_checks.checkNewValue(m_key, value);
                !done)
                return done;
            if (!present.contains(compared))
                entries.push_back(newEntry(value));
            if (isBannedBuiltIn(m_key, value))
                builtIn.push_back(value);
        }
        if (!builtIn.empty())
            m_outcome.notes.push_back(
                concat("The built-in policy bans ", someOf(builtIn), " already",
                       m_key == KeyId("sensitive_files") ? ", except for templates and public keys." : "."));
        if (!m_editor.find(m_path) && restrictsWhenEmpty())
            note("is now set, so every job that it concerns must name one of its entries");
        if (entries.empty())
            return m_editor.find(m_path) ? Done{} : m_editor.set(m_path, Value::ofList({}));
        return m_editor.insert(m_path, std::move(entries));
    }

    Result<Done> amend(const ValuePath& item)
    {
        Result<Done> done = Done{};
        for (const auto& [name, detail] : givenDetails(m_edit.details)) {
            if (!done)
                break;
            const ValuePath path = m_editor.pathTo(item, name);
            const Node& entry = *m_editor.find(item);
            const Node* old = m_editor.find(path);
            m_outcome.replaced +=
                (old && old->isList() ? Value::of(*old) : Value::ofText(detailOf(entry, name))).signature();
            if (isTakenAway(detail))
                done = m_editor.find(path) ? removeDetail(item, path) : done;
            else if (entry.isMap())
                done = m_editor.set(path, detail);
            else
                done = m_editor.set(item,
                                    Value::ofMap({{std::string(m_key->valueKey()), bareValue(entry)}, {name, detail}}));
        }
        return done;
    }

    Value bareValue(const Node& value) const
    {
        return m_key->isNumber() && isNumber(value.text()) ? Value::ofLiteral(value.text()) : Value::of(value);
    }

    Result<Done> removeDetail(const ValuePath& item, const ValuePath& detail)
    {
        auto done = m_editor.remove(detail);
        const Member* value = done ? m_editor.find(item)->find(m_key->valueKey()) : nullptr;
        return value && m_editor.find(item)->members().size() == 1 ? m_editor.set(item, bareValue(value->value)) : done;
    }

    /// Removes or amends the entries with one value.
    Result<Done> change(std::string_view value)
    {
        std::vector<std::size_t> indices = indicesOf(value);
        if (const auto rule = ruleNamed(m_edit.rule); indices.empty() && rule && lacksFingerprint(*rule, value))
            return Error{"no exception has this value; name its fingerprint, as `jobgate policy show` lists it"};
        if (indices.empty()) {
            const PolicyEntry* above = hasDefault() ? nullptr : m_checks.inheritedEntry(m_key, value);
            if (above && above->isBuiltIn())
                return Error{concat(quote(value), " is built in, and cannot be changed here")};
            return Error{concat(quote(m_key->name), " in ", printable(m_editor.source()->path()), " does not have ",
                                quote(value), above ? "; it is inherited from " + above->place.pathAndLine() : "")};
        }
        if (indices.size() > 1 && m_key->type == EntryType::Exception && (m_edit.rule.empty() || !namesCards()))
            return Error{"several exceptions have this value; name the rule too, and the card or the file"};
        const bool removes = m_edit.action == PolicyEdit::Action::Remove;
        if (removes && !m_key->isList())
            return removeKey();
        std::ranges::reverse(indices);
        for (const std::size_t index : indices) {
            if (auto done = removes ? removeItem(index) : amend(m_path / index); !done)
                return done;
        }
        return Done{};
    }

    Result<Done> removeItem(std::size_t index)
    {
        m_outcome.replaced += Value::of(items()[index]).signature();
        if (index == 1 && m_editor.restoreLoneValue(m_path))
            return Done{};
        Value rest = Value::ofList({});
        for (const Node& item : items()) {
            if (&item != &items()[index])
                rest.items.push_back(Value::of(item));
        }
        // A key that came with an entry goes with it, where its absence means the same.
        if (rest.signature() == defaults().signature() && !restrictsWhenEmpty() &&
            m_editor.standsAsAdded(std::get<std::string>(m_path.front())))
            return m_editor.remove(m_path);
        if (rest.items.empty() && (restrictsWhenEmpty() || hasDefault()))
            note("stays, empty, and so allows nothing; removing the key itself would allow more");
        return m_editor.remove(m_path / index);
    }

    Result<Done> removeKey()
    {
        const Node* old = m_editor.find(m_path);
        if (!old)
            return Error{concat(printable(m_editor.source()->path()), " does not set ", quote(m_key->name))};
        m_outcome.replaced = Value::of(*old).signature();
        if (hasDefault() || restrictsWhenEmpty())
            note(hasDefault() ? "falls back to the built-in list" : "is no longer set, so it restricts no job");
        return m_editor.remove(m_path);
    }

    Result<Done> setSingle()
    {
        const std::string& value = m_edit.values.front();
        if (auto done = m_checks.checkNewValue(m_key, value); !done)
            return done;
        const Node* old = m_editor.find(m_path);
        m_outcome.replaced = old ? Value::of(*old).signature() : "";
        if (!old || old->isNull() || old->isList())
            return m_editor.set(m_path, newEntry(value));
        const ValuePath path = old->isMap() ? m_editor.pathTo(m_path, "value") : m_path;
        const auto done = indicesOf(value).empty() ? m_editor.set(path, newValue(value)) : Done{};
        return done ? amend(m_path) : done;
    }

    Result<Done> setList()
    {
        std::unordered_set<std::string> wanted;
        for (const std::string& value : m_edit.values)
            wanted.insert(comparedValue(m_key, m_edit.rule, value));
        const Node* old = m_editor.find(m_path);
        m_outcome.replaced = old ? Value::of(*old).signature() : "";
        if (!old && hasDefault())
            note("now replaces the built-in list");
        // Adding first keeps the list from ever being empty, and so keeps its style.
        Result<Done> done = add(m_edit.values, true);
        for (std::size_t i = items().size(); done && i-- > 0;) {
            if (isInScope(items()[i]) && !wanted.contains(comparedItem(items()[i])))
                done = m_editor.remove(m_path / i);
        }
        return done;
    }

    DocumentEditor& m_editor;
    KeyId m_key;
    ValuePath m_path;
    const PolicyEdit& m_edit;
    const PolicyEditChecks& m_checks;
    EditedFile& m_outcome;
};

} // namespace

Result<Done> editKey(DocumentEditor& editor, KeyId key, const PolicyEdit& edit, const PolicyEditChecks& checks,
                     EditedFile& outcome, bool isStarter)
{
    return KeyEditor(editor, key, edit, checks, outcome).run(isStarter);
}

} // namespace jobgate
