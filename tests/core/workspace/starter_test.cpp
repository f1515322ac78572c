#include "base/date.h"
#include "base/text.h"
#include "support/suite.h"
#include "support/temporary_folder.h"
#include "workspace/starter.h"

#include <QScopeGuard>

namespace jobgate {
namespace {

/// Sets an environment variable until the result is destroyed.
auto withVariable(const char* name, const std::string& value)
{
    const QByteArray before = qgetenv(name);
    qputenv(name, QByteArray::fromStdString(value));
    return qScopeGuard([=] { before.isNull() ? qunsetenv(name) : qputenv(name, before); });
}

std::string listingOf(const test::TemporaryFolder& folder)
{
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path()))
        names.push_back(entry.path().lexically_relative(folder.path()));
    std::ranges::sort(names);
    return joined(names, " ");
}

} // namespace

class StarterTest : public QObject {
    Q_OBJECT

private slots:
    void exampleIsOneCleanCommit()
    {
        const test::TemporaryFolder folder;
        QVERIFY(writeExample(folder.path()));
        COMPARE_TEXT(folder.git({"rev-list", "--count", "main"}), "1\n");
        COMPARE_TEXT(folder.git({"status", "--porcelain", "--ignored"}), "");
        COMPARE_TEXT(folder.git({"check-ignore", "local_drafts/a.md"}), "local_drafts/a.md\n");
    }

    void exampleHasItsPlaceholdersFilled()
    {
        const test::TemporaryFolder folder;
        QVERIFY(writeExample(folder.path()));
        COMPARE_TEXT(folder.git({"grep", "--files-without-match", "--fixed-strings", "{{"}), folder.git({"ls-files"}));
        VERIFY_CONTAINS(folder.read("cards/web/jobgate.yaml"), "expires: " + isoDate(today() + std::chrono::days(4)));
        QCOMPARE(std::ranges::count(folder.read("data/fixtures/sample_rows.csv"), '@'), 12);
    }

    void exampleLeavesAnEnclosingRepositoryAlone()
    {
        const test::TemporaryFolder outer;
        outer.commit();
        const auto hookVariable = withVariable("GIT_DIR", outer.path() / ".git");
        QVERIFY(writeExample(outer.path() / "new folder/shop/"));
        COMPARE_TEXT(outer.git({"-C", "new folder/shop", "rev-parse", "--show-prefix"}), "\n");
        COMPARE_TEXT(outer.git({"rev-list", "--count", "--all"}), "1\n");
        COMPARE_TEXT(outer.git({"ls-files"}), "");
    }

    void exampleIgnoresTheUsersGitSettings()
    {
        const test::TemporaryFolder home;
        for (const std::string hook : {"hooks/pre-commit", "hooks/reference-transaction"}) {
            home.write(hook, "#!/bin/sh\nexit 1\n");
            std::filesystem::permissions(home.path() / hook, std::filesystem::perms::owner_all);
        }
        home.write("ignore", "*.csv\n");
        home.write("attributes", "* filter=broken\n");
        const std::string at = home.path();
        home.write("config", concat("[user]\nuseConfigOnly = true\n[commit]\ngpgSign = true\n[gpg]\nprogram = false\n",
                                    "[filter \"broken\"]\nclean = false\nrequired = true\n[init]\ntemplateDir = ", at,
                                    "\n[core]\nautocrlf = true\nsafecrlf = true\nhooksPath = ", at,
                                    "/hooks\nexcludesFile = ", at, "/ignore\nattributesFile = ", at, "/attributes\n"));
        const auto settings = withVariable("GIT_CONFIG_GLOBAL", home.path() / "config");

        const test::TemporaryFolder folder;
        QVERIFY(writeExample(folder.path()));
        VERIFY_CONTAINS(folder.git({"ls-tree", "-r", "HEAD"}), "data/fixtures/orders.csv");
        QVERIFY(!std::filesystem::exists(folder.path() / ".git/hooks"));
    }

    void exampleRefusesWhatIsNotAnEmptyFolder()
    {
        const test::TemporaryFolder folder;
        folder.write("full/.hidden", "");
        for (const char* name : {"full", "full/.hidden", "missing/../full"}) {
            const auto written = writeExample(folder.path() / name);
            QVERIFY2(!written, name);
            VERIFY_CONTAINS(written.error().message, concat(name, ": it is not an empty folder"));
        }
        COMPARE_TEXT(listingOf(folder), "full full/.hidden");
    }

    void failedExampleLeavesNothing_data()
    {
        QTest::addColumn<QByteArray>("variable");
        QTest::addColumn<QString>("message");
        QTest::newRow("no git") << QByteArray("PATH") << "git is not installed";
        QTest::newRow("commit fails") << QByteArray("GIT_AUTHOR_DATE") << "git failed";
    }

    void failedExampleLeavesNothing()
    {
        QFETCH(const QByteArray, variable);
        QFETCH(const QString, message);
        const test::TemporaryFolder folder;
        const auto broken = withVariable(variable.constData(), "/nowhere");
        for (const auto& target : {folder.path(), folder.path() / "new/shop"}) {
            const auto written = writeExample(target);
            QVERIFY(!written);
            VERIFY_CONTAINS(written.error().message, message.toStdString());
            COMPARE_TEXT(listingOf(folder), "");
        }
    }

    void initWritesOnlyWhatIsMissing()
    {
        const test::TemporaryFolder folder;
        const auto card = folder.path() / "cards/first-job.yaml";
        QCOMPARE(*initWorkspace(folder.path()), (std::vector{folder.path() / "jobgate.yaml", card}));

        folder.write("jobgate.yaml", "# mine\n");
        folder.write("cards/first-job.yaml", "# mine too\n");
        QVERIFY(initWorkspace(folder.path())->empty());
        COMPARE_TEXT(folder.read("jobgate.yaml") + folder.read("cards/first-job.yaml"), "# mine\n# mine too\n");
    }

    void initKnowsThePolicysOtherName()
    {
        const test::TemporaryFolder folder;
        folder.write("agent-runtime.allow.yaml", "");
        QVERIFY(initWorkspace(folder.path()));
        COMPARE_TEXT(listingOf(folder), "agent-runtime.allow.yaml cards cards/first-job.yaml");
    }

    void failedInitLeavesNothing()
    {
        const test::TemporaryFolder folder;
        folder.write("cards", "a file in the folder's place");
        const auto written = initWorkspace(folder.path());
        QVERIFY(!written);
        VERIFY_CONTAINS(written.error().message, "cards/first-job.yaml: not a directory");
        COMPARE_TEXT(listingOf(folder), "cards");
    }

    void newCardNeverOverwrites()
    {
        const test::TemporaryFolder folder;
        folder.write("a.yaml", "# mine\n");
        folder.link("b.yaml", "nowhere.yaml");
        for (const char* name : {"a.yaml", "b.yaml"})
            VERIFY_CONTAINS(writeNewCard(folder.path() / name, {}).error().message, "it already exists");
        COMPARE_TEXT(folder.read("a.yaml"), "# mine\n");
        COMPARE_TEXT(listingOf(folder), "a.yaml b.yaml");
    }

    void newCardRefusesWhatWouldNotReadBack()
    {
        const test::TemporaryFolder folder;
        const auto refusal = [&](const std::string& name, const NewCard& card) {
            return writeNewCard(folder.path() / "cards" / name, card).error().message;
        };
        VERIFY_CONTAINS(refusal("a.json", {}), "`a.json` must end in .yaml or .yml");
        VERIFY_CONTAINS(refusal("jobgate.yaml", {}), "is the name of a policy");
        VERIFY_CONTAINS(refusal("a.yaml", {.goal = "caf\xE9"}), "must be UTF-8 text");
        VERIFY_CONTAINS(refusal("a.yaml", {.files = {"caf\xE9.txt"}}), "must be UTF-8 text");
        VERIFY_CONTAINS(refusal(std::string(300, 'a') + ".yaml", {}), "name too long");
        COMPARE_TEXT(listingOf(folder), "");
    }
};

JOBGATE_TEST_SUITE(StarterTest)

} // namespace jobgate

#include "starter_test.moc"
