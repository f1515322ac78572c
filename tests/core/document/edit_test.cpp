#include "document/edit/editor.h"
#include "support/suite.h"

namespace jobgate::test {

class EditTest : public QObject {
    Q_OBJECT

private slots:
    void addsInTheListsStyleAndRestores_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        const auto row = [](const char* name, const char* before, const char* after) {
            QTest::newRow(name) << before << after;
        };
        row("dashes", "k:\n    - a  # why\n\n# next\nz: 1\n", "k:\n    - a  # why\n    - x\n\n# next\nz: 1\n");
        row("no indent", "k:\n-   a\nz: 1\n", "k:\n-   a\n-   x\nz: 1\n");
        row("no final newline", "k:\r\n  - é", "k:\r\n  - é\r\n  - x");
        row("CR", "k:\r  - 'a'\r", "k:\r  - 'a'\r  - 'x'\r");
        row("continued comment", "k:\n  - a # one\n      # two\n", "k:\n  - a # one\n      # two\n  - x\n");
        row("brackets", "k: [ \"a\" ] # c\n", "k: [ \"a\", \"x\" ] # c\n");
        row("tight", "k: [a,b]\n", "k: [a,b,x]\n");
        row("empty", "k: []\n", "k: [x]\n");
        row("null", "k:  # none\nz: 1\n", "k:  # none\n  - x\nz: 1\n");
        row("spread", "k: [\n  a # c\n]\n", "k: [\n  a, # c\n  x\n]\n");
        row("trailing comma", "k: [\n  a,\n]\n", "k: [\n  a,\n  x,\n]\n");
        row("unused anchor", "k: &k\n  - a\n", "k: &k\n  - a\n  - x\n");
        row("JSON as YAML", "{\"k\": []}", "{\"k\": [\"x\"]}");
    }

    void addsInTheListsStyleAndRestores()
    {
        QFETCH(const QString, before);
        QFETCH(const QString, after);
        DocumentEditor editor = opened(before.toStdString());
        QVERIFY(editor.insert({"k"}, {Value::ofText("x")}));
        COMPARE_TEXT(editor.source()->text(), after.toStdString());
        QVERIFY(editor.remove({"k", editor.find({"k"})->items().size() - 1}));
        COMPARE_TEXT(editor.source()->text(), before.toStdString());
    }

    void makesAListOfWhatStandsForOne()
    {
        DocumentEditor editor = opened("k:\r\n  value: a # c\r\n\r\n  reason: r\r\n");
        QVERIFY(editor.insert({"k"}, {Value::ofText("x")}));
        COMPARE_TEXT(editor.source()->text(), "k:\r\n  - value: a # c\r\n\r\n    reason: r\r\n  - x\r\n");

        const Value list = Value::ofTexts({"a", "x"});
        COMPARE_TEXT(afterSet("--- {}\n", {"k"}, list), "--- {k: [a, x]}\n");
        COMPARE_TEXT(afterSet("{} # c\n", {"k"}, list), "{k: [a, x]} # c\n");
        COMPARE_TEXT(afterSet("k: a # c\n", {"k"}, list), "k: [a, x] # c\n");
        COMPARE_TEXT(afterSet("k: ~\n", {"k"}, list), "k: [a, x]\n");
        COMPARE_TEXT(afterSet("{}\n", {"k"}, list), "k:\n  - a\n  - x\n");
        COMPARE_TEXT(afterSet("# only this", {"k"}, list), "# only this\nk:\n  - a\n  - x");
        COMPARE_TEXT(afterSet("---\nj:\n- b\n...\n", {"k"}, list), "---\nj:\n- b\nk:\n- a\n- x\n...\n");
    }

    void quotesWhatAnyReaderCouldMistake()
    {
        for (const std::string text : {"*.a.example", "027", "no", "On", "1e3", "0x1F", "12:30", "2027-03-01", "~", "",
                                       "a: b", "a #b", "- a", "<<", " a", "[a]", "!x", "@a", "%a"})
            COMPARE_TEXT(afterSet("k: a\n", {"k"}, Value::ofText(text)), "k: \"" + text + "\"\n");
        COMPARE_TEXT(afterSet("k: [a]\n", {"k", 0U}, Value::ofText("b,c")), "k: [\"b,c\"]\n");
        COMPARE_TEXT(afterSet("k: a\n", {"k"}, Value::ofText("a\u2028z: 1")), "k: \"a\\u2028z: 1\"\n");
        VERIFY_CONTAINS(afterSet("k: a\n", {"k"}, Value::ofText("\xff")), "reads back the same");
    }

    void writesLongTextAsABlockWhereThatIsSafe()
    {
        COMPARE_TEXT(afterSet("k: a # c\nz: 1\n", {"k"}, Value::ofText("é\n\nb")), "k: |- # c\n  é\n\n  b\nz: 1\n");
        COMPARE_TEXT(afterSet("k: >\n  a\n\nz: 1\n", {"k"}, Value::ofText("b")), "k: b\n\nz: 1\n");
        COMPARE_TEXT(afterSet("k: a\n   # c\n", {"k"}, Value::ofText("a\nb")), "k: \"a\\nb\"\n   # c\n");
        COMPARE_TEXT(afterSet("k: |\n  a", {"z"}, Value::ofText("b")), "z: b\nk: |\n  a");
    }

    void followsAJsonFilesLayout()
    {
        COMPARE_TEXT(afterSet("{\n\t\"a\": 1 // c\n}", {"p", "n"}, Value::ofLiteral("2"), "a.json"),
                     "{\n\t\"a\": 1, // c\n\t\"p\": {\n\t\t\"n\": 2\n\t}\n}");
        COMPARE_TEXT(afterSet(R"({"a":1,"b":null})", {"c"}, Value::ofText("\\n"), "a.json"),
                     R"({"a":1,"b":null,"c":"\\n"})");
    }

    void refusesToChangeAnotherKeyThroughAnAnchor()
    {
        const std::string lists = "a: &l [x]\nb: *l\n";
        VERIFY_CONTAINS(afterSet(lists, {"a", 0U}, Value::ofText("y")), "would also change `b` through an anchor");
        VERIFY_CONTAINS(afterSet(lists, {"b", 0U}, Value::ofText("y")), "anchor or a merge key from a.yaml:1");
        VERIFY_CONTAINS(opened(lists).insert({"b"}, {Value::ofText("y")}).error().message, "anchor");
        VERIFY_CONTAINS(opened(lists).remove({"a"}).error().message, "anchor");
        COMPARE_TEXT(afterSet(lists, {"b"}, Value::ofTexts({"w"})), "a: &l [x]\nb: [w]\n");

        const std::string merged = "base: &b {n: 1}\nplan:\n  <<: *b\n";
        VERIFY_CONTAINS(afterSet(merged, {"base", "n"}, Value::ofLiteral("2")), "would also change `plan`");
        VERIFY_CONTAINS(opened(merged).remove({"plan", "n"}).error().message, "merge key");
        COMPARE_TEXT(afterSet(merged, {"plan", "k"}, Value::ofLiteral("2")), merged + "  k: 2\n");
        COMPARE_TEXT(afterSet("x: &b {k: 1}\n<<: *b\n", {"k"}, Value::ofLiteral("2")), "x: &b {k: 1}\n<<: *b\nk: 2\n");
    }

private:
    static DocumentEditor opened(const std::string& text, const std::string& path = "a.yaml")
    {
        return std::move(*DocumentEditor::open(std::make_shared<Source>(path, text)));
    }

    /// The new text, or the refusal.
    static std::string afterSet(const std::string& text, const ValuePath& path, const Value& value,
                                const std::string& file = "a.yaml")
    {
        DocumentEditor editor = opened(text, file);
        const auto done = editor.set(path, value);
        return done ? editor.source()->text() : done.error().message;
    }
};

JOBGATE_TEST_SUITE(EditTest)

} // namespace jobgate::test

#include "edit_test.moc"
