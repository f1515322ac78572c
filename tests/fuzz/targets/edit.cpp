#include "document/edit/editor.h"
#include "document/edit/layout.h"
#include "document/readers.h"
#include "fuzz/targets/invariants.h"
#include "fuzz/targets/targets.h"

namespace jobgate::test {
namespace {

/// Decisions drawn from the input's bytes, last to first and round again.
class Choices {
public:
    explicit Choices(std::string_view bytes) : m_bytes(bytes) {}

    std::size_t below(std::size_t limit)
    {
        return static_cast<unsigned char>(m_bytes[m_bytes.size() - 1 - (m_taken++ % m_bytes.size())]) % limit;
    }

    std::string text()
    {
        std::string drawn(below(8), '\0');
        std::ranges::generate(drawn, [&] { return static_cast<char>(below(256)); });
        return isUtf8(drawn) ? drawn : "é";
    }

    Value value(int depth)
    {
        const std::size_t kind = below(depth == 0 ? 2 : 4);
        if (kind < 2)
            return kind == 0 ? Value::ofText(text()) : Value::ofLiteral(concat(below(256)));
        Value collection{kind == 2 ? Value::Kind::List : Value::Kind::Map};
        for (std::size_t left = below(3); left > 0; --left) {
            Value child = value(depth - 1);
            (collection.isList() ? collection.items.emplace_back() : collection.member("k" + text())) =
                std::move(child);
        }
        return collection;
    }

private:
    std::string_view m_bytes;
    std::size_t m_taken = 0;
};

bool isSubsequenceOf(std::string_view part, std::string_view whole)
{
    for (const char c : whole)
        part.remove_prefix(part.starts_with(c) ? 1 : 0);
    return part.empty();
}

/// One change, made both to a document and to a plain tree that stands for its meaning.
class Trial {
public:
    Trial(DocumentEditor& editor, Choices& choices)
        : m_editor(editor), m_choices(choices), m_before(editor.source()), m_meaning(Value::of(*editor.find({})))
    {
        while (!m_target->items.empty() && (m_path.empty() || choices.below(3) > 0)) {
            m_index = choices.below(m_target->items.size());
            m_path.push_back(m_target->isMap() ? PathStep(m_target->keys[m_index]) : PathStep(m_index));
            m_parent = std::exchange(m_target, &m_target->items[m_index]);
        }
    }

    /// Returns false if the editor refused.
    bool run()
    {
        const std::size_t kind = m_path.empty() ? 0 : m_choices.below(4);
        const auto done = (this->*std::array{&Trial::addKey, &Trial::set, &Trial::insert, &Trial::remove}.at(kind))();
        if (!done) {
            requirePrintable(done.error().message);
            return false;
        }
        const auto reread = Document::parse(m_editor.source());
        require(reread && Value::of(reread->root()).signature() == m_meaning.signature(),
                "an edit reads back as intended", after());
        if (!m_path.empty())
            checkOtherKeys();
        return true;
    }

private:
    const std::string& after() const { return m_editor.source()->text(); }

    Result<Done> addKey()
    {
        if (!m_target->isMap() && !m_target->isNull())
            return set();
        const std::string key = "k" + m_choices.text();
        return m_editor.set(m_path / key, m_target->member(key) = m_choices.value(2));
    }

    Result<Done> set() { return m_editor.set(m_path, *m_target = m_choices.value(2)); }

    Result<Done> insert()
    {
        const bool wasList = m_target->isList();
        if (!wasList)
            *m_target = Value::ofList(m_target->isNull() ? std::vector<Value>() : std::vector{*m_target});
        const std::size_t index = m_choices.below(m_target->items.size() + 1);
        const Value item = m_choices.value(1);
        m_target->items.insert(m_target->items.begin() + static_cast<std::ptrdiff_t>(index), item);
        auto done = m_editor.insert(m_path, {item}, index);
        require(!done || !wasList || isSubsequenceOf(m_before->text(), after()), "adding an item takes nothing away",
                after());
        return done;
    }

    Result<Done> remove()
    {
        if (m_parent->items.size() < 2)
            return set();
        m_parent->items.erase(m_parent->items.begin() + static_cast<std::ptrdiff_t>(m_index));
        if (m_parent->isMap())
            m_parent->keys.erase(m_parent->keys.begin() + static_cast<std::ptrdiff_t>(m_index));
        auto done = m_editor.remove(m_path);
        require(!done || isSubsequenceOf(after(), m_before->text()), "removing a value adds nothing", after());
        return done;
    }

    /// The text up to the end of the key before the changed one stays, as does all from the key after it.
    void checkOtherKeys() const
    {
        const auto written = Document::parse(m_before, Aliases::AsWritten);
        const auto members = written->root().members();
        const auto changed = std::ranges::find(members, std::get<std::string>(m_path.front()),
                                               [](const Member& member) { return member.key.text(); });
        if (changed == members.end())
            return;
        const std::string_view text = m_before->text();
        const std::size_t head = changed == members.begin() ? 0 : Layout(*m_before).content((changed - 1)->value).end;
        const std::size_t tail = changed + 1 == members.end() ? text.size() : (changed + 1)->key.span().begin;
        require(after().starts_with(text.substr(0, text.substr(0, head).find_last_not_of(" \t\r\n") + 1)) &&
                    after().ends_with(text.substr(tail)),
                "an edit leaves other keys as they are written", after());
    }

    DocumentEditor& m_editor;
    Choices& m_choices;
    SourcePtr m_before;
    Value m_meaning;
    ValuePath m_path;
    Value* m_target = &m_meaning;
    Value* m_parent = nullptr;
    std::size_t m_index = 0;
};

} // namespace

// The document ends at the first NUL, so that later bytes can steer the edits without having to be YAML.
void fuzzEdit(std::string_view input)
{
    if (input.empty())
        return;
    Choices choices(input);
    const std::string text(input.substr(0, input.find('\0')));
    const auto source = decodeSource(startsAsJson(text) && choices.below(2) == 0 ? "a.json" : "a.yaml", text);
    auto editor = source ? DocumentEditor::open(*source) : source.error();
    for (int edits = 0; editor && edits < 3 && Trial(*editor, choices).run(); ++edits) {
    }
}

} // namespace jobgate::test
