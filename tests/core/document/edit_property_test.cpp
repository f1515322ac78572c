#include "base/text.h"
#include "document/edit/editor.h"
#include "document/edit/writer.h"
#include "support/suite.h"

#include <QRandomGenerator>

namespace jobgate::test {
namespace {

/// A document of three keys in a random style, which knows what it means and where the middle key is written.
class StyledFile {
public:
    explicit StyledFile(quint32 seed) : m_random(seed), m_json(chance(4)), m_break(oneOf({"\n", "\r\n", "\r"}))
    {
        const std::string gap = m_json ? "\n  " : "\n";
        const bool isLast = chance(3);
        head =
            (m_json ? "{" + remark() + gap : oneOf({"", "---\n", "# é\n\n"})) + member("a") + (m_json ? "," : "") + gap;
        const std::string middle = member("k");
        tail = (isLast ? "" : (m_json ? "," : oneOf({"", "\n", "\n# z"})) + gap + member("z")) + (m_json ? "\n}" : "") +
               oneOf({"", "\n", "\n\n"});
        text = indented(head + middle + tail, "", m_break);
        head = indented(head, "", m_break);
        tail = indented(tail, "", m_break);
    }

    bool chance(int oneIn) { return m_random.bounded(oneIn) == 0; }
    std::size_t below(std::size_t limit) { return m_random.bounded(static_cast<quint32>(limit)); }
    DocumentEditor editor() const
    {
        return std::move(*DocumentEditor::open(std::make_shared<Source>(m_json ? "a.json" : "a.yaml", text)));
    }

    Value randomValue(int depth)
    {
        if (depth == 0 || chance(3))
            return Value::ofText(oneOf({"a", "b.example", "é🙂", "*.x", "027", "no", "it's", "\"", "a: b", "x, y]",
                                        "l1\nl2", "", "\\", "\t"}));
        Value value{chance(2) ? Value::Kind::List : Value::Kind::Map};
        for (std::size_t i = below(4); i > 0; --i)
            (value.isList() ? value.items.emplace_back() : value.member(concat("m", i))) = randomValue(depth - 1);
        return value;
    }

    Value meaning;
    std::string head;
    std::string tail;
    std::string text;

private:
    std::string oneOf(const std::vector<std::string>& choices) { return choices[below(choices.size())]; }
    std::string remark() { return chance(3) ? concat(m_json ? " // " : "  # ", "note, ", ++m_remarks, "]") : ""; }
    std::string keyText(const std::string& key) const { return m_json ? concat("\"", key, "\": ") : key + ":"; }

    std::string member(const std::string& key)
    {
        const Value value = meaning.member(key) = randomValue(3);
        return keyText(key) + (m_json ? inBrackets(value) : afterKey(value));
    }

    std::string scalar(const std::string& value)
    {
        if (!m_json && isOneOf(value, {"a", "b.example", "é🙂", "027"}) && !chance(3))
            return chance(2) ? value : "'" + value + "'";
        QString escaped = QString::fromStdString(value);
        escaped.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n").replace("\t", "\\t");
        return "\"" + escaped.toStdString() + "\"";
    }

    std::string inBrackets(const Value& value)
    {
        if (value.isScalar())
            return scalar(value.text);
        const std::size_t layout = below(4);
        const std::string padding = oneOf({"", " "});
        std::string out = value.isList() ? "[" : "{";
        for (std::size_t i = 0; i < value.items.size(); ++i) {
            out += layout == 0 || (layout == 1 && chance(2)) ? remark() + "\n    " : padding;
            out += value.isMap() ? keyText(value.keys[i]) + (m_json ? "" : " ") : "";
            out += indented(inBrackets(value.items[i]), "    ");
            out += i + 1 < value.items.size() || (!m_json && chance(4)) ? "," : "";
        }
        return out + (layout == 0 ? remark() + "\n  " : padding) + (value.isList() ? "]" : "}");
    }

    std::string block(const Value& value)
    {
        const std::string dash = oneOf({"- ", "-   "});
        std::string out;
        for (std::size_t i = 0; i < value.items.size(); ++i) {
            const Value& item = value.items[i];
            out += i == 0 ? "" : oneOf({"\n", "\n", "\n\n", "\n# between\n"});
            if (value.isMap())
                out += keyText(value.keys[i]) + afterKey(item);
            else
                out += dash + indented(item.items.empty() || chance(2) ? inBrackets(item) + remark() : block(item),
                                       std::string(dash.size(), ' '));
        }
        return out;
    }

    std::string afterKey(const Value& value)
    {
        if (value.text == "l1\nl2" && chance(2))
            return " |-\n  l1\n  l2";
        if (value.items.empty() || chance(3))
            return oneOf({" ", "   "}) + inBrackets(value) + remark();
        const std::string indent = value.isList() && chance(3) ? "" : oneOf({"  ", "    "});
        return remark() + indented("\n" + block(value), indent);
    }

    QRandomGenerator m_random;
    bool m_json;
    std::string m_break;
    int m_remarks = 0;
};

/// Walks from the middle key to a random value.
Value& pickValue(StyledFile& file, ValuePath& path)
{
    path = {"k"};
    Value* value = &file.meaning.member("k");
    while (!value->items.empty() && !file.chance(3)) {
        const std::size_t index = file.below(value->items.size());
        path.push_back(value->isMap() ? PathStep(value->keys[index]) : PathStep(index));
        value = &value->items[index];
    }
    return *value;
}

bool isSubsequence(std::string_view part, std::string_view whole)
{
    for (const char c : whole)
        part.remove_prefix(part.starts_with(c) ? 1 : 0);
    return part.empty();
}

} // namespace

class EditPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void settingMeansWhatWasAskedAndKeepsOtherKeys()
    {
        for (quint32 seed = 0; seed < rounds; ++seed) {
            StyledFile file(seed);
            DocumentEditor editor = file.editor();
            ValuePath path;
            Value& target = pickValue(file, path);
            target = file.randomValue(2);
            const auto done = editor.set(path, target);
            const std::string& text = editor.source()->text();
            const std::string story = concat("seed ", seed, "\n", file.text, "\n=>\n",
                                             done ? text : done.error().message + target.signature());
            QVERIFY2(done && meaningOf(editor) == file.meaning.signature(), story.c_str());
            QVERIFY2(text.starts_with(file.head) && text.ends_with(file.tail), story.c_str());
        }
    }

    void addingOnlyInsertsAndRemovingRestores()
    {
        for (quint32 seed = 0; seed < rounds; ++seed) {
            StyledFile file(seed);
            DocumentEditor editor = file.editor();
            ValuePath path;
            Value& target = pickValue(file, path);
            if (!target.isList() && target.keys.empty())
                continue;
            const Value added = file.randomValue(1);
            const ValuePath place = path / (target.isList() ? PathStep(target.items.size()) : PathStep("new"));
            const auto done = target.isList() ? editor.insert(path, {added}) : editor.set(place, added);
            (target.isList() ? target.items.emplace_back() : target.member("new")) = added;
            const std::string story = concat("seed ", seed, "\n", file.text, "\n=>\n", editor.source()->text());
            QVERIFY2(done && meaningOf(editor) == file.meaning.signature(), story.c_str());
            QVERIFY2(isSubsequence(file.text, editor.source()->text()), story.c_str());
            QVERIFY2(editor.remove(place) && editor.source()->text() == file.text,
                     (story + "\n=>\n" + editor.source()->text()).c_str());
        }
    }

    void removingOnlyDeletesAndKeepsOtherKeys()
    {
        for (quint32 seed = 0; seed < rounds; ++seed) {
            StyledFile file(seed);
            DocumentEditor editor = file.editor();
            ValuePath path;
            Value& target = pickValue(file, path);
            if (target.items.size() < 2)
                continue;
            const std::size_t index = file.below(target.items.size());
            const auto done = editor.remove(path / (target.isMap() ? PathStep(target.keys[index]) : PathStep(index)));
            target.items.erase(target.items.begin() + static_cast<std::ptrdiff_t>(index));
            if (target.isMap())
                target.keys.erase(target.keys.begin() + static_cast<std::ptrdiff_t>(index));
            const std::string& text = editor.source()->text();
            const std::string story = concat("seed ", seed, "\n", file.text, "\n=>\n", text);
            QVERIFY2(done && meaningOf(editor) == file.meaning.signature(), story.c_str());
            QVERIFY2(isSubsequence(text, file.text) && text.starts_with(file.head) && text.ends_with(file.tail),
                     story.c_str());
        }
    }

private:
    static constexpr quint32 rounds = 3000;

    static std::string meaningOf(const DocumentEditor& editor)
    {
        return Value::of(Document::parse(editor.source())->root()).signature();
    }
};

JOBGATE_TEST_SUITE(EditPropertyTest)

} // namespace jobgate::test

#include "edit_property_test.moc"
