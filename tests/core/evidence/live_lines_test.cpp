#include "base/text.h"
#include "evidence/logs/live_lines.h"
#include "scan/masking/mask.h"
#include "support/samples.h"
#include "support/suite.h"

namespace jobgate::test {

class LiveLinesTest : public QObject {
    Q_OBJECT

    static std::string repeated(int count, const std::function<std::string(int)>& row)
    {
        std::string text;
        for (int i = 1; i <= count; ++i)
            text += row(i);
        return text;
    }

    static std::string addressOf(int i) { return concat("ana", i, "@quill", "mail.net"); }

private slots:
    void showsLineByLineWhatTheWholeWouldShow_data()
    {
        QTest::addColumn<QString>("output");
        QTest::addColumn<QString>("hidden");
        const auto row = [](const char* name, const std::string& output, const std::string& hidden) {
            QTest::newRow(name) << QString::fromStdString(output) << QString::fromStdString(hidden);
        };
        row("a table", "name,email\n" + repeated(6, [](int i) { return concat("Ana Vale,", addressOf(i), "\n"); }),
            "Ana");
        row("one without headings", repeated(6, [](int i) { return concat(i, ",Ana Vale,", addressOf(i), "\n"); }),
            "Ana");
        row("named addresses",
            "id,contact\n" + repeated(6, [](int i) { return concat(i, ",Ana Vale <", addressOf(i), ">\n"); }), "Ana");
        row("records of many lines",
            repeated(
                6,
                [](int i) { return concat("{\n \"name\": \"Ana Vale\",\n \"email\": \"", addressOf(i), "\"\n}\n"); }),
            "Ana");
        row("a long table that only its headings give away",
            "name,date_of_birth\n" +
                repeated(900, [](int i) { return concat("Ana Vale,19", 10 + (i % 80), "-02-", 10 + (i % 17), "\n"); }),
            "Ana");
        row("a host before its trace",
            concat("Cannot reach db-3.corp",
                   ".internal\n\n    at connect (/app/db.js:1:2)\n    at main (/app/main.js:3:4)\n"),
            "db-3");
        row("a repeat far below",
            concat("password: ", madeUpSecret(), "\n", repeated(900, [](int) { return "one more line\n"; }),
                   madeUpSecret(), "\n"),
            madeUpSecret());
    }

    void showsLineByLineWhatTheWholeWouldShow()
    {
        QFETCH(const QString, output);
        QFETCH(const QString, hidden);
        std::string shown;
        LiveLines live(Scanner::builtIn(), [&](std::string_view lines) { shown += lines; });
        for (const QString& line : output.chopped(1).split('\n'))
            live.add(line.toStdString() + "\n");
        live.finish();
        QVERIFY2(!contains(shown, hidden.toStdString()), shown.c_str());
        COMPARE_TEXT(shown, masked(output.toStdString(), Scanner::builtIn()));
    }

    void keepsBackOnlyWhatIsInDoubt()
    {
        std::string shown;
        LiveLines live(Scanner::builtIn(), [&](std::string_view lines) { shown += lines; });
        live.add("ok 1\nto: ana@example.com\nok");
        COMPARE_TEXT(shown, "ok 1\nto: ana@example.com\n");
        live.add(" 2\n");
        live.add(concat("1,", addressOf(1), "\nok 3\n"));
        QVERIFY(shown.ends_with("ok 2\n"));
        live.add(repeated(400, [](int) { return "ok\nok\n"; }));
        VERIFY_CONTAINS(shown, addressOf(1));
    }
};

JOBGATE_TEST_SUITE(LiveLinesTest)

} // namespace jobgate::test

#include "live_lines_test.moc"
