#include "document/edit/editor.h"

#include "base/line_diff.h"
#include "base/text.h"
#include "document/edit/splicer.h"

#include <QStringEncoder>

namespace jobgate {
namespace {

ValuePath parentOf(const ValuePath& path)
{
    return {path.begin(), path.end() - 1};
}

/// The index among a node's entries that a step leads to.
std::optional<std::size_t> indexOf(const Node& node, const PathStep& step)
{
    if (const auto* index = std::get_if<std::size_t>(&step))
        return *index < node.items().size() ? std::optional(*index) : std::nullopt;
    const auto members = node.members();
    const auto found =
        std::ranges::find(members, std::get<std::string>(step), [](const Member& m) { return m.key.text(); });
    return found == members.end() ? std::nullopt : std::optional<std::size_t>(found - members.begin());
}

const Node* childOf(const Node& node, const PathStep& step)
{
    const auto index = indexOf(node, step);
    if (!index)
        return nullptr;
    return std::holds_alternative<std::string>(step) ? &node.members()[*index].value : &node.items()[*index];
}

/// What a root would read as with `value` at `path`.
Value intended(const Node& root, const ValuePath& path, const Value& value)
{
    Value whole = Value::of(root);
    Value* part = &whole;
    for (const PathStep& step : path) {
        if (const auto* key = std::get_if<std::string>(&step))
            part = &part->member(*key);
        else if (part->isList())
            part = &part->items.at(std::get<std::size_t>(step));
    }
    *part = value;
    return whole;
}

/// Whether a text has aliases, which are the one way for a change to reach further than its own bytes.
bool hasAlias(const Layout& layout, const Node& node)
{
    const auto has = [&](const Node& child) { return hasAlias(layout, child); };
    return layout.isAlias(node) || std::ranges::any_of(node.members(), has, &Member::value) ||
           (node.isList() && std::ranges::any_of(node.items(), has));
}

Error sharedValue(const Document& document, const Node& node)
{
    return {concat("this value comes through an anchor or a merge key from ", document.placeOf(node).pathAndLine(),
                   ", and changing it there would change other keys too; write it out in full first")};
}

Error notAsIntended(const Document& written, const Result<Document, Finding>& result, Value intent)
{
    const std::string path = printable(written.source()->path());
    if (!result && result.error().rule == RuleId("limit-exceeded"))
        return {concat(path, " would grow past the limits of a document")};
    if (!hasAlias(Layout(*written.source()), written.root()))
        return {concat("this cannot be written into ", path, " so that it reads back the same; edit the file by hand")};
    std::vector<std::string> keys;
    for (const Member& member : result ? result->root().members() : std::span<const Member>()) {
        if (Value::of(member.value).signature() != intent.member(member.key.text()).signature())
            keys.push_back(quote(member.key.text()));
    }
    return {concat("in ", path, " this would also change ", keys.empty() ? "another key" : joined(keys, ", "),
                   " through an anchor or a merge key; write the shared value out in full first")};
}

std::vector<std::string> signaturesOf(const Value& list)
{
    std::vector<std::string> signatures;
    std::ranges::transform(list.items, std::back_inserter(signatures), &Value::signature);
    return signatures;
}

} // namespace

ValuePath operator/(ValuePath path, PathStep step)
{
    path.push_back(std::move(step));
    return path;
}

DocumentEditor::DocumentEditor(Document document, Document written)
    : m_document(std::move(document)), m_written(std::move(written))
{
}

Result<DocumentEditor, Finding> DocumentEditor::open(SourcePtr source)
{
    auto document = Document::parse(source);
    if (document && !document->root().isNull() && !document->root().isMap())
        document = parseMapping(source, "card or a policy");
    if (!document)
        return std::move(document.error());
    auto written = Document::parse(std::move(source), Aliases::AsWritten);
    if (!written)
        return std::move(written.error());
    return DocumentEditor(std::move(*document), std::move(*written));
}

const Node* DocumentEditor::find(const ValuePath& path) const
{
    const Node* node = &m_document.root();
    for (const PathStep& step : path)
        node = node ? childOf(*node, step) : nullptr;
    return node;
}

ValuePath DocumentEditor::pathTo(const ValuePath& mapping, std::string_view key) const
{
    const Node* node = find(mapping);
    const Member* member = node && !childOf(*node, std::string(key)) ? node->find(key) : nullptr;
    return mapping / std::string(member ? member->key.text() : key);
}

Result<Slot> DocumentEditor::slotOf(const ValuePath& path) const
{
    const Layout layout(*source());
    Slot slot{&m_written.root()};
    for (const PathStep& step : path) {
        const Node* child = layout.isAlias(*slot.node) ? nullptr : childOf(*slot.node, step);
        if (!child)
            return find(path) ? sharedValue(m_document, *find(path)) : Error{"there is no such value"};
        if (child != slot.node)
            slot = {child, slot.node, *indexOf(*slot.node, step), slot.inBrackets || layout.isBracketed(*slot.node)};
    }
    return slot;
}

Result<Done> DocumentEditor::commit(const Slot& slot, const ValuePath& path, const Value& intent,
                                    const Rewrite& rewrite)
{
    const Layout layout(*source());
    const Value whole = intended(m_document.root(), path, intent);
    const std::string signature = whole.signature();
    for (auto longText = ValueWriter::LongText::Block;; longText = ValueWriter::LongText::Quoted) {
        ValueWriter writer(layout, m_written.root(), longText);
        writer.follow(*slot.node);
        const auto next = std::make_shared<const Source>(source()->path(), rewrite(Splicer(layout, writer)));
        auto result = next->text().size() > maxDocumentBytes ? Finding{"limit-exceeded"} : Document::parse(next);
        if (result && Value::of(result->root()).signature() == signature) {
            m_written = std::move(*Document::parse(next, Aliases::AsWritten));
            m_document = std::move(*result);
            return Done{};
        }
        if (longText == ValueWriter::LongText::Quoted)
            return notAsIntended(m_written, result, whole);
    }
}

Result<Done> DocumentEditor::replace(const ValuePath& path, const Value& value)
{
    const auto slot = slotOf(path);
    if (!slot)
        return slot.error();
    return commit(*slot, path, value, [&](const Splicer& splicer) { return splicer.replace(*slot, value); });
}

Result<Done> DocumentEditor::addKey(const ValuePath& path, const Value& value)
{
    const auto* key = std::get_if<std::string>(&path.back());
    if (!key)
        return Error{"the list has no such item"};
    const ValuePath parent = parentOf(path);
    const Value added = Value::ofMap({{*key, value}});
    const Node* mapping = find(parent);
    if (!mapping)
        return addKey(parent, added);
    if (!mapping->isNull() && !mapping->isMap())
        return Error{concat(quote(*key), " cannot be added to ", mapping->description())};
    if (mapping->members().empty())
        return replace(parent, added);
    const auto slot = slotOf(parent);
    if (!slot || !slot->node->isMap())
        return sharedValue(m_document, *mapping);
    const auto insertAt = [&](std::size_t index) {
        return commit(*slot, path, value, [&](const Splicer& splicer) { return splicer.insert(*slot, index, added); });
    };
    // A block of text at the end may change when a line follows it, but never when one comes before.
    const std::size_t size = slot->node->members().size();
    return insertAt(size) ? Done{} : insertAt(size - 1);
}

Result<Done> DocumentEditor::set(const ValuePath& path, const Value& value)
{
    const Node* old = find(path);
    if (old && Value::of(*old).signature() == value.signature())
        return Done{};
    const auto slot = slotOf(path);
    if (!slot)
        return old && std::holds_alternative<std::size_t>(path.back()) ? slot.error() : addKey(path, value);
    if (!value.items.empty() && value.isList() && slot->node->isList())
        return setItems(path, value);
    if (!value.items.empty() && value.isMap() && slot->node->isMap())
        return setMembers(path, value);
    return replace(path, value);
}

Result<Done> DocumentEditor::setItems(const ValuePath& path, const Value& list)
{
    const std::vector<std::string> before = signaturesOf(Value::of(*find(path)));
    const std::vector<std::string> after = signaturesOf(list);
    Result<Done> done = Done{};
    // Earlier differences are made first, so each is found at its index in the new list.
    for (const Difference& difference : differences(std::vector<std::string_view>(before.begin(), before.end()),
                                                    std::vector<std::string_view>(after.begin(), after.end()))) {
        const auto first = list.items.begin() + static_cast<std::ptrdiff_t>(difference.after);
        // Changing an item in place would hand its comment to a stranger, unless it is one for one.
        if (difference.added == 1 && difference.removed == 1) {
            done = done ? set(path / difference.after, *first) : done;
            continue;
        }
        if (done && difference.added > 0)
            done = insert(path, {first, first + static_cast<std::ptrdiff_t>(difference.added)},
                          difference.after + difference.removed);
        for (std::size_t i = 0; done && i < difference.removed; ++i)
            done = remove(path / difference.after);
    }
    return done;
}

Result<Done> DocumentEditor::setMembers(const ValuePath& path, const Value& map)
{
    Result<Done> done = Done{};
    for (std::size_t i = 0; done && i < map.keys.size(); ++i)
        done = set(path / map.keys[i], map.items[i]);
    for (const std::string& key : Value::of(*find(path)).keys) {
        if (done && std::ranges::find(map.keys, key) == map.keys.end())
            done = remove(path / key);
    }
    return done;
}

Result<Done> DocumentEditor::insert(const ValuePath& list, std::vector<Value> items, std::size_t index)
{
    const Value added = Value::ofList(std::move(items));
    const Node* old = find(list);
    if (!old)
        return addKey(list, added);
    const auto slot = slotOf(list);
    if (!slot || Layout(*source()).isAlias(*slot->node))
        return sharedValue(m_document, *old);
    Value intent{Value::Kind::List};
    std::ranges::transform(old->items(), std::back_inserter(intent.items), Value::of);
    if (old->isMap() && Layout(*source()).isBlock(*slot->node)) {
        const auto done = commit(*slot, list, intent, [&](const Splicer& splicer) { return splicer.addDash(*slot); });
        return done ? insert(list, added.items, index) : done;
    }
    index = std::min(index, intent.items.size());
    intent.items.insert(intent.items.begin() + static_cast<std::ptrdiff_t>(index), added.items.begin(),
                        added.items.end());
    // A value that would read otherwise between brackets is written anew.
    if (!old->isList()) {
        const auto wrap = [&](const Splicer& splicer) { return splicer.wrap(*slot, added); };
        return index == 1 && commit(*slot, list, intent, wrap) ? Done{} : replace(list, intent);
    }
    return commit(*slot, list, intent, [&](const Splicer& splicer) { return splicer.insert(*slot, index, added); });
}

Result<Done> DocumentEditor::remove(const ValuePath& path)
{
    const auto slot = slotOf(path);
    if (!slot)
        return slot.error();
    const ValuePath parent = parentOf(path);
    const Node& collection = *find(parent);
    if (&collection == find(path))
        return replace(parent, Value::ofList({}));
    Value intent = Value::of(collection);
    const auto index = static_cast<std::ptrdiff_t>(*indexOf(collection, path.back()));
    intent.items.erase(intent.items.begin() + index);
    if (intent.isMap())
        intent.keys.erase(intent.keys.begin() + index);
    if (intent.items.empty() && !slot->inBrackets) {
        if (intent.isMap() || std::holds_alternative<std::size_t>(parent.back()))
            return replace(parent, intent);
        intent = Value();
    }
    return commit(*slot, parent, intent, [&](const Splicer& splicer) { return splicer.remove(*slot); });
}

bool DocumentEditor::restoreLoneValue(const ValuePath& list)
{
    const auto slot = slotOf(list);
    return slot && Layout(*source()).isWrapped(*slot->node) &&
           commit(*slot, list, Value::of(find(list)->items().front()),
                  [&](const Splicer& splicer) { return splicer.unwrap(*slot->node); });
}

bool DocumentEditor::standsAsAdded(std::string_view key) const
{
    const Layout layout(*source());
    const auto members = m_written.root().members();
    if (members.empty() || members.back().key.text() != key || !layout.isBlock(members.back().value))
        return false;
    const std::vector<Span> entries = layout.entries(m_written.root());
    const Span last = entries.back();
    const std::size_t indent = layout.column(last.begin);
    if (entries.size() > 1 &&
        layout.wholeLines(Span::of(0, layout.endOfRemarks(entries[entries.size() - 2].end, indent))).end !=
            layout.lineStart(last.begin))
        return false;
    const Node& list = members.back().value;
    std::vector<Span> parts = layout.entries(list);
    parts.push_back(Span::of(layout.endOfRemarks(last.end, indent), 0));
    std::size_t from = layout.afterColon(members.back().key);
    return std::ranges::all_of(parts, [&](Span part) {
        return trimmed(Span::of(std::exchange(from, part.end), part.begin).in(layout.text())).empty();
    });
}

std::string encodedLike(std::string_view original, const std::string& text)
{
    const auto encoding = QStringConverter::encodingForData(original);
    if (!encoding)
        return text;
    QStringEncoder encoder(*encoding);
    return QByteArray(encoder.encode(QChar(QChar::ByteOrderMark) + QString::fromStdString(text))).toStdString();
}

} // namespace jobgate
