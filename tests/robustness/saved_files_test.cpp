#include "base/text.h"
#include "robustness/program.h"
#include "support/samples.h"
#include "support/suite.h"

#include <QStringEncoder>

namespace jobgate::test {

/// Files as Windows, other editors and people save them give the clean answer, or a message that names the cause.
class SavedFilesTest : public QObject {
    Q_OBJECT

private slots:
    void howAFileIsSavedChangesNothing_data()
    {
        QTest::addColumn<QString>("lineEnd");
        QTest::addColumn<QString>("encoding");
        QTest::newRow("Notepad") << "\r\n" << "UTF-8";
        QTest::newRow("PowerShell's >") << "\r\n" << "UTF-16LE";
        QTest::newRow("big-endian") << "\n" << "UTF-16BE";
    }

    void howAFileIsSavedChangesNothing()
    {
        QFETCH(const QString, lineEnd);
        QFETCH(const QString, encoding);
        const TemporaryFolder folder;
        writeSampleWorkspace(folder);
        folder.write("cards/host.yaml", replaced(hostCard, "list_dir", "git_push"));
        folder.write("agent/plans/plan.yaml", replaced(planFile, "retries: 2", "retries: 4"));
        writeHandMadePacket(folder);
        const auto answers = [&] { return runWords(folder, "check").out + runWords(folder, "packet verify").out; };
        const std::string clean = answers();
        for (const std::string_view name :
             split("jobgate.yaml cards/good.yaml cards/host.yaml agent/plans/plan.yaml evidence/job/card.yaml "
                   "evidence/job/form.txt evidence/job/change.diff evidence/job/commands.log evidence/job/test.log",
                   " ")) {
            QStringEncoder encode(qPrintable(encoding), QStringConverter::Flag::WriteBom);
            const QString text = QString::fromStdString(folder.read(std::string(name))).replace("\n", lineEnd);
            folder.write(std::string(name), QByteArray(encode(text)).toStdString());
        }
        COMPARE_TEXT(answers(), clean);
    }

    /// `@` stands for what is banned, `@<` and `@>` for its first letter and the rest.
    void aMistypedBanNeverLapses_data()
    {
        QTest::addColumn<QString>("cause");
        for (const auto& [typed, cause] : {std::pair{" [“@”]", "curly quote"},
                                           {" [«@»]", "curly quote"},
                                           {" [@<\u200B@>]", "invisible character (U+200B)"},
                                           {" [@<\u00AD@>]", "invisible character (U+00AD)"},
                                           {" [\u200E@]", "invisible character"},
                                           {" [@\u202F]", "special space"},
                                           {"\n  other\n  @", "several lines"},
                                           {"\n  -other\n  -@", "several lines"},
                                           {"\n- other\n  - @", "several lines"},

                                           {"\n  • @", "a bullet|typographic"},
                                           {" other; @", "looks like several"},
                                           {" [other，@]", "looks like several|typographic"},
                                           {"\n- @;", "a semicolon"},
                                           {"\n- @# why", "a comment"},
                                           {"\n- @ // why", "a comment"},
                                           {"\n- @.", "a full stop"}})
            QTest::newRow(typed) << cause;
    }

    void aMistypedBanNeverLapses()
    {
        QFETCH(const QString, cause);
        const auto typed = [](const char* key, const QString& value) {
            QString text = QTest::currentDataTag();
            text.replace("@<", value.first(1)).replace("@>", value.mid(1)).replace("@", value);
            return concat(key, ":", text.toStdString(), "\n");
        };
        const TemporaryFolder folder;
        writeSampleWorkspace(folder);
        const auto verifyRefusal = [&] {
            const Outcome outcome = runWords(folder, "check");
            const QString said = QString::fromStdString(outcome.out + outcome.err);
            QVERIFY2(outcome.status == 2 &&
                         std::ranges::any_of(cause.split('|'), [&](const QString& one) { return said.contains(one); }),
                     qPrintable(said));
        };
        for (const auto& [key, value] : {std::pair{"forbidden_tools", "list_dir"},
                                         {"forbidden_commands", "make docs"},
                                         {"forbidden_data_classes", "synthetic"},
                                         {"forbidden_sinks", "local_drafts"},
                                         {"sensitive_files", "fixtures/a.json"}}) {
            folder.write("jobgate.yaml", policyFile + typed(key, value));
            verifyRefusal();
        }
        folder.write("jobgate.yaml", policyFile);
        folder.write("cards/host.yaml", hostCard + typed("forbidden_tools", "list_dir"));
        verifyRefusal();
    }

    void aCardsTypoIsNamed_data()
    {
        QTest::addColumn<QByteArray>("card");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const std::string& card, const char* cause) {
            QTest::newRow(name) << QByteArray::fromStdString(card) << cause;
        };
        const auto files = [](std::string_view list) { return replaced(routeCard, " [fixtures/a.json]", list); };
        const std::string conflict = "<<<<<<< HEAD\n  a.py,\n=======\n  b.py,\n>>>>>>> other\n";
        row("quoted file", files(" [“.env”]"), "a curly quote");
        row("unseen character", files(" [.e\u200Bnv]"), "an invisible character");
        row("comma after a file", files("\n- .env,\n- a.py"), "ends with a comma");
        row("files without dashes", files("\n  .env\n  a.py"), "several lines");
        row("dash without its space", files("\n  -.env"), "a dash or a bullet");
        row("quoted flag", replaced(routeCard, "false", "“false”"), "a curly quote");
        row("quoted key", routeCard + "“keep_local”: true\n", "did you mean `keep_local`");
        row("quoted script", replaced(planFile, "make, docs", "sh, -c, “git push”"), "a curly quote");
        row("pasted command", replaced(planFile, "[make, docs]", "git\u00A0push"), "no-break");
        row("dash in a job class", replaced(planFile, "docs-lint", "incident–triage"), "typographic dash");
        row("conflict", conflict + routeCard, "merge conflict");
        row("conflict that parses", files(concat(" [\n", conflict, "]")), "merge conflict");
        row("rich text", concat("{\\rtf1\\ansi\n", routeCard, "}"), "rich text");
        row("Windows-1252", replaced(routeCard, "tidy", "caf\xE9"), "older encoding");
        row("UTF-16 without a mark",
            QByteArray(QStringEncoder(QStringConverter::Utf16LE)(QString::fromStdString(routeCard))).toStdString(),
            "UTF-16 without");
        row("plan without a value", routeCard + "plan:\n", "`plan` has no value");
        row("blank plan", routeCard + "plan: ''\n", "`plan` has no value");
        row("no data named", replaced(hostCard, "[public_docs]", "[]"), "`data_classes` has no value");
    }

    void aCardsTypoIsNamed()
    {
        QFETCH(const QByteArray, card);
        QFETCH(const QString, cause);
        const TemporaryFolder folder;
        writeSampleWorkspace(folder);
        // Outside `cards/`, where a file that is not seen to be a job is skipped.
        folder.write("jobs/job.yaml", card.toStdString());
        const Outcome outcome = runWords(folder, "check .");
        VERIFY_CONTAINS(outcome.out, cause.toStdString());
        QCOMPARE(outcome.status, 2);
    }

    void typographyThatIsMeantIsLeftAlone()
    {
        const TemporaryFolder folder;
        writeSampleWorkspace(folder);
        folder.write("jobgate.yaml", policyFile + "sensitive_files: [Übersicht – 2030/, 'C# notes.']\n"
                                                  "forbidden_commands: [git add .]\nforbidden_tools: [löschen]\n");
        folder.write("cards/good.yaml",
                     replaced(replaced(routeCard, "tidy", "“tidy”\u00A0– "), "fixtures/a.json",
                              "Ann’s notes – draft.md, C# docs/a.md, '-v.txt', 10.00\u202FAM.txt, می\u200Cشود.txt") +
                         replaced(hostCard, "[public_docs]", "[]") + "notes: |\n  <<<<<<< HEAD\n");
        const Outcome outcome = runWords(folder, "check");
        QVERIFY2(outcome.status == 0, (outcome.out + outcome.err).c_str());
    }

    void aTypoThatChangesNoMatchIsLeftAlone()
    {
        const TemporaryFolder folder;
        writeSampleWorkspace(folder);
        const std::string wrapped = concat("docs/", std::string(70, 'a'), "\n    b.md");
        folder.write("cards/jobgate.yaml",
                     concat("forbidden_keys:\n- pin.\n- door;\n- --gate\nforbidden_tools:\n  -list_dir\n"
                            "job_classes_blocked_on_free_host: [C# build]\nsensitive_files:\n  - ",
                            wrapped, "\n"));
        for (const char* name : {"-v.txt", "“draft”.md", "a\u00A0b.md"})
            folder.write(name, "");
        folder.write("cards/good.yaml", replaced(routeCard, "fixtures/a.json", "-v.txt, “draft”.md, a\u00A0b.md"));
        folder.write("cards/local.yaml", routeCard + "keep_local: “the build farm”\n");
        folder.write("cards/wrapped.yaml", replaced(routeCard, "fixtures/a.json", wrapped));
        folder.write("cards/host.yaml", hostCard + "forbidden_tools:\n  -read_file\n");
        folder.write("cards/plan.yaml", replaced(planFile, "{}", "{PIN: a, DOOR: b, GATE: c}"));
        const Outcome outcome = runWords(folder, "check");
        QCOMPARE(outcome.status, 1);
        for (const char* caught :
             {"`PIN`", "`DOOR`", "`GATE`", "`list_dir`", "`read_file`", "is a sensitive file", "1 of 5"})
            VERIFY_CONTAINS(outcome.out, caught);
    }

    void aPushIsSeenBehindAnyPrompt_data()
    {
        QTest::addColumn<QString>("log");
        QTest::newRow("PowerShell") << "PS C:\\My shop> pytest\r\n1 passed\r\nPS C:\\My shop> git push\r\n";
        QTest::newRow("cmd") << "C:\\shop>pytest\r\n\r\nC:\\shop>git push\r\n";
        QTest::newRow("virtual environment") << "$ . venv/bin/activate\n(venv) me@laptop:~/shop$ git push\n";
        QTest::newRow("pasted") << "$\u00A0git\u00A0push\n";
    }

    void aPushIsSeenBehindAnyPrompt()
    {
        QFETCH(const QString, log);
        const TemporaryFolder folder;
        writeSampleWorkspace(folder);
        writeHandMadePacket(folder);
        folder.write("evidence/job/commands.log", log.toStdString());
        VERIFY_CONTAINS(runWords(folder, "packet verify").out, "The command log shows `git");
    }

    void anEditorsLeftoversAreNoPartOfAPacket()
    {
        const TemporaryFolder folder;
        writeSampleWorkspace(folder);
        writeHandMadePacket(folder);
        folder.write("evidence/job/form.txt~", "venue=free_remote_sketch\nremote_calls=2\n");
        folder.write("evidence/job/.form.txt.swp", std::string(8, '\0'));
        QCOMPARE(runWords(folder, "packet verify --accept-attested").status, 0);
    }

    void aPacketSurvivesACheckoutOnWindowsOrNamesTheCause()
    {
        const TemporaryFolder folder;
        writeSampleWorkspace(folder);
        folder.write(".gitignore", "*.log\n");
        folder.write("cards/good.yaml", routeCard + "keep_local: true\n");
        QCOMPARE(runWords(folder, "packet record cards/good.yaml").status, 0);
        const auto verifyClone = [&] {
            const TemporaryFolder clone;
            folder.commit();
            clone.git({"clone", "-q", "-c", "core.autocrlf=true", folder.path(), "."});
            return runWords(clone, "packet verify --accept-attested");
        };
        QCOMPARE(verifyClone().status, 0);
        std::filesystem::remove(folder.path() / "evidence/.gitattributes");
        VERIFY_CONTAINS(verifyClone().out, "has had its line ends changed");
    }
};

JOBGATE_TEST_SUITE(SavedFilesTest)

} // namespace jobgate::test

#include "saved_files_test.moc"
