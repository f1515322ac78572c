#include "base/names.h"
#include "base/text.h"
#include "diagnostics/source.h"
#include "support/suite.h"

namespace jobgate {

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void spellsOutWhatCouldMisleadAReader()
    {
        COMPARE_TEXT(printable("a\x1b[31mb\n"), "a<U+001B>[31mb<U+000A>");
        const std::string rightToLeft{'\xE2', '\x80', '\xAE'};
        COMPARE_TEXT(printable("x" + rightToLeft + "y\uFEFF"), "x<U+202E>y<U+FEFF>");
        COMPARE_TEXT(printable("caf\xE9.txt"), "caf<0xE9>.txt");
        COMPARE_TEXT(printable("größe 日本 😀"), "größe 日本 😀");
    }

    void quotesWithoutAnInnerBacktick()
    {
        COMPARE_TEXT(quote("a`b"), "`a'b`");
        COMPARE_TEXT(quote(std::string(119, 'a') + "é and more"), "`" + std::string(119, 'a') + "…`");
    }

    void trimsPastedSpaces() { COMPARE_TEXT(trimmed(" \u00A0 .env\u200B\t"), ".env"); }

    void comparesNamesAsPeopleTypeThem()
    {
        QVERIFY(sameName(" Data-Class", "data_class"));
        QVERIFY(!sameName("data_classes", "data_class"));
        COMPARE_TEXT(joined(wordsOf("--apiKey2"), " "), "api key 2");
        COMPARE_TEXT(joined(wordsOf("myAPIKey"), " "), "my api key");
        COMPARE_TEXT(joined(wordsOf("MAX_TOKENS"), " "), "max tokens");
    }

    void findsTheNameThatWasMeant()
    {
        const std::vector<std::string_view> names{"files", "side_effect", "sla", "components"};
        COMPARE_TEXT(closestName("file", names), "files");
        COMPARE_TEXT(closestName("fiels", names), "files");
        COMPARE_TEXT(closestName("sid_efect", names), "side_effect");
        COMPARE_TEXT(closestName("sha", names), "");
        COMPARE_TEXT(closestName("comments", names), "");
    }

    void countsLinesAndCharactersWithAnyLineEnd()
    {
        const std::string text = "a\r\nb\rc\n" + std::string(3000, '\n') + "éé!";
        const auto source = std::make_shared<Source>("f", text);
        COMPARE_TEXT((Place{source, Span::of(5, 6)}.pathLineAndColumn()), "f:3:1");
        COMPARE_TEXT((Place{source, Span::of(text.size() - 1, text.size())}.pathLineAndColumn()), "f:3004:3");
    }

    void reachesOnePositionByAnyStops()
    {
        const std::string_view text = "é\r\n\r\rb\n\r\né\r";
        for (std::size_t to = 0; to <= text.size(); ++to) {
            const Position direct = advanced({}, text, 0, to);
            for (std::size_t stop = 0; stop <= to; ++stop) {
                const Position stepped = advanced(advanced({}, text, 0, stop), text, stop, to);
                QCOMPARE(std::pair(stepped.line, stepped.column), std::pair(direct.line, direct.column));
            }
        }
        QCOMPARE(advanced({}, text, 0, text.size()).line, 7);
    }
};

JOBGATE_TEST_SUITE(TextTest)

} // namespace jobgate

#include "text_test.moc"
