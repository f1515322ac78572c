#include "base/text.h"
#include "document/document.h"
#include "document/scalars.h"
#include "support/suite.h"

#include <QStringEncoder>

namespace jobgate::test {

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void placesValuesHoweverTheFileWasSaved_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QByteArray>("bytes");
        const QString yaml = "# größe 😀\na: \"é\"\nb: [1,   value]\n";
        const QString json = "{ // größe 😀\n\"a\": \"\\u00e9\", /* , */\n\"b\": [1, \"value\"]}";
        for (const auto& [path, text] : {std::pair{"a.yaml", yaml}, {"a.JSON", json}, {"yaml.json", yaml}}) {
            for (const char* lineEnd : {"\n", "\r\n", "\r"}) {
                const QString ended = QString(text).replace("\n", lineEnd);
                const QByteArray name = path + QByteArray(lineEnd).toHex();
                QTest::newRow(name) << path << ended.toUtf8();
                for (const auto encoding :
                     {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
                    QStringEncoder encoder(encoding, QStringConverter::Flag::WriteBom);
                    QTest::newRow(name + encoder.name()) << path << QByteArray(encoder.encode(ended));
                }
            }
        }
    }

    void placesValuesHoweverTheFileWasSaved()
    {
        QFETCH(const QString, path);
        QFETCH(const QByteArray, bytes);
        const auto document = read(path.toStdString(), bytes.toStdString());
        QVERIFY(document);
        COMPARE_TEXT(document->root().find("a")->value.text(), "é");
        const Node& value = document->root().find("b")->value.items()[1];
        COMPARE_TEXT(document->placeOf(value).pathLineAndColumn(), path.toStdString() + ":3:10");
        VERIFY_CONTAINS(value.span().in(document->source()->text()), "value");
        QVERIFY(value.span().end - value.span().begin <= 7);
    }

    void mergesWithOwnKeysWinning()
    {
        const auto document = read("a.yaml", "x: &x {a: 1, b: 1}\ny: &y {b: 2, c: 2}\nz: {<<: [*x, *y], a: 3}\n");
        std::string merged;
        for (const auto& [key, value] : document->root().find("z")->value.members())
            merged += concat(key.text(), value.text());
        COMPARE_TEXT(merged, "a3b1c2");
    }

    void tellsNullFromItsName()
    {
        const auto document = read("a.yaml", "a:\nb: ~\nc: 'null'\nd: no\n");
        QVERIFY(document->root().find("a")->value.isNull() && document->root().find("b")->value.isNull());
        COMPARE_TEXT(concat(document->root().find("c")->value.text(), document->root().find("d")->value.text()),
                     "nullno");
    }

    void namesThePlaceAndTheCause_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("fault");
        const auto row = [](const char* path, const QByteArray& text, const char* fault) {
            QTest::newRow(fault) << path << text << fault;
        };
        row("a.json", "{\"a\": [1,\n]}", "1:9 JSON allows no comma after the last item");
        row("a.json", "{\"a\": 1\n\"b\": 2}", "2:1 A comma or a bracket is missing");
        row("a.json", "{'a': 1}", "1:2 JSON takes only straight double quotes");
        row("a.json", "{\"a\": True}", "1:7 This is not a JSON value");
        row("a.json", "{\"a\": \"src\\page\"}", "1:12 JSON has no such escape");
        row("a.json", "{\"a\": \"hunter2}\n}", "1:7 This string is not closed");
        row("a.json", "{\"a\": [1]\n", "1:9 The file ends before the JSON is complete");
        row("a.json", "{\"a\": 1 // café", "1:15 The file ends before the JSON is complete");
        row("a.json", "{\"a\": 1}\n{\"a\": 2}", "2:1 More text follows the JSON value");
        row("a.json", "{\"a\": 1,\n \"\\u0061\": 2}", "2:2 This key is already set on line 1");
        row("a.json", QByteArray("{}\0{", 4), "1:3 The file holds a NUL byte");
        row("a.yaml", "a:\n\t- 1\n", "2:1 YAML allows no tab here");
        row("a.yaml", "goal: fix: hunter2\n", "1:10 A colon is not allowed here");
        row("a.yaml", " a: 1\nb: 2\n", "2:1 This does not line up");
        row("a.yaml", "a: 1\nb:2\nc: 3\n", "2:1 This key has no colon and space");
        row("a.yaml", "a: [1, 2\nb: 3\n", "1:4 This bracket is not closed");
        row("a.json", "```json\n{}\n```\n", "1:1 This is a Markdown code fence");
        row("a.yaml", "a:\u00A01\nb: 2\n", "1:3 This is a no-break space");
        row("a.yaml", "a: &a [*a]\n", "1:8 This alias names no anchor");
        row("a.yaml", "a: !include b\n", "1:4 Jobgate does not read this YAML tag");
        row("a.yaml", "a: {{ b }}\n", "1:5 A key must be a name");
        row("a.yaml", "a: 1\nb: caf\xE9\n", "2:7 The file is not UTF-8 here");
        row("a.yaml", "a: 1\nb: \x01\n", "2:4 The YAML cannot be read: control characters");
        row("a.json", QByteArray(1'000'000, '['), "1:65 Values are nested more than 64 deep");
        row("a.yaml", "a: " + QByteArray(1'000'000, '['), "1:67 Values are nested more than 64 deep");
    }

    void namesThePlaceAndTheCause()
    {
        QFETCH(const QString, path);
        QFETCH(const QByteArray, text);
        QFETCH(const QString, fault);
        const auto document = read(path.toStdString(), text.toStdString());
        QVERIFY(!document);
        const std::string said = concat(document.error().place.pathLineAndColumn(), " ", document.error().message);
        VERIFY_CONTAINS(said, concat(path.toStdString(), ":", fault.toStdString()));
        QVERIFY(!contains(said, "hunter2"));
    }

    void limitsWhatAliasesExpandTo()
    {
        std::string nodes = "a0: &a0 [[], [], [], [], [], [], [], [], [], []]\n";
        std::string depth = "a0: &a0 []\n";
        for (int i = 1; i < 70; ++i) {
            nodes += concat("a", i, ": &a", i, " [", joined(std::vector(10, concat("*a", i - 1)), ", "), "]\n");
            depth += concat("a", i, ": &a", i, " [*a", i - 1, "]\n");
        }
        const std::string bytes =
            concat("a: &a ", std::string(1 << 20, 'x'), "\nb: [", joined(std::vector<std::string>(9, "*a"), ","), "]");
        VERIFY_CONTAINS(read("a.yaml", nodes).error().message, "more than a million values");
        VERIFY_CONTAINS(read("a.yaml", depth).error().message, "nested more than 64 deep");
        VERIFY_CONTAINS(read("a.yaml", bytes).error().message, "more than 8 MiB of text");
    }

    void readsCountsAsPeopleTypeThem()
    {
        for (const char* two : {"2", " 2.0", "+2", "02", "0.2e1"})
            QCOMPARE(parseCount(two), 2);
        for (const char* other :
             {"", "-1", "1.5", "1,000", "1.000", "2147483648", "true", "0x10", "nan", "3m", "1e999"})
            QVERIFY2(!parseCount(other), other);
        for (const char* threeMinutes : {"180", "180s", "3m", "3 Minutes", "0.05h"})
            QCOMPARE(parseSeconds(threeMinutes), 180);
        QVERIFY(!parseSeconds("180ms"));
    }

private:
    static Result<Document, Finding> read(std::string path, std::string bytes)
    {
        auto source = decodeSource(std::move(path), std::move(bytes));
        return source ? Document::parse(*source) : source.error();
    }
};

JOBGATE_TEST_SUITE(DocumentTest)

} // namespace jobgate::test

#include "document_test.moc"
