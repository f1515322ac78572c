#include "support/cli/run_jobgate.h"
#include "support/samples.h"
#include "support/suite.h"
#include "support/temporary_folder.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace jobgate::test {

class CheckCommandTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_folder.emplace();
        m_folder->write("jobgate.yaml", policyFile);
        m_folder->write("fixtures/a.json", "[1, 2]\n");
        m_folder->write("cards/good.yaml", routeCard);
    }

    void printsBothEndsOfAFindingAndASummary()
    {
        m_folder->write("cards/web/fetch.yaml", replaced(planFile, "[]", "[cdn.other.example]"));
        m_folder->write("cards/notes.txt", "");
        const Outcome outcome = run({"check"});
        COMPARE_TEXT(outcome.out, R"(blocked fetch
cards/web/fetch.yaml:5:16: error: `cdn.other.example` is not an allowed host [host-not-allowed]
    5 | egress_hosts: [cdn.other.example]
      |                ^^^^^^^^^^^^^^^^^
  policy: jobgate.yaml:4
    4 | allowed_hosts: [pkg.corp.example]
  help: Drop the host, or use one that the policy lists. It lists `pkg.corp.example`.
  suggested: Run it on a local fixture VM, and record that with `keep_local`.

Remote draft (free_remote_sketch): 1 ready
    good
Nowhere (refuse): 1 blocked
    fetch
Skipped: 1 file
    cards/notes.txt (not YAML or JSON)

1 of 2 jobs is ready; 1 file would leave this machine.
)");
        COMPARE_TEXT(outcome.err, "");
        QCOMPARE(outcome.status, 1);
    }

    void printsTheDocumentedJson()
    {
        m_folder->write("cards/a \"b\".yaml", replaced(hostCard, "list_dir", "git_push"));
        const Outcome outcome = run({"check", "cards", "--format", "json"});
        const QJsonDocument report = QJsonDocument::fromJson(QByteArray::fromStdString(outcome.out));
        QCOMPARE(outcome.status, 1);
        QCOMPARE(report["version"], 1);
        QCOMPARE(report["summary"]["ready"], 1);
        QCOMPARE(report["summary"]["blocked"], 1);
        const QJsonValue job = report["jobs"][0];
        QCOMPARE(job["path"], "cards/a \"b\".yaml");
        QCOMPARE(job["id"], "draft-notes");
        QCOMPARE(job["venue"], "refuse");
        QCOMPARE(job["remote_may_see_files"], false);
        QCOMPARE(job["findings"][0]["rule"], "forbidden-tool");
        QCOMPARE(job["findings"][0]["location"]["line"], 3);
        QCOMPARE(job["findings"][0]["location"]["column"], 28);
        QCOMPARE(report["jobs"][1]["remote_may_see_files"], true);
    }

    void failsOnALocalJobOnlyWhenAskedTo()
    {
        m_folder->write("cards/home.yaml", replaced(routeCard, "synthetic", "restricted"));
        QCOMPARE(run({"check"}).status, 0);
        const Outcome outcome = run({"check", "--require", "remote"});
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.err, "1 job stays local");
    }

    void judgesTheRestBesideABrokenCard()
    {
        m_folder->write("cards/comma.json", "{\n  \"data_class\": \"synthetic\",\n}\n");
        const Outcome outcome = run({"check"});
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.out, "cards/comma.json:2:28: error: JSON allows no comma after the last item");
        VERIFY_CONTAINS(outcome.out, "1 of 2 jobs is ready");
    }

    void saysWhyItCouldNotRun_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("message");
        QTest::newRow("missing path") << QStringList{"check", "crads"} << "cannot open crads: no such file";
        QTest::newRow("empty folder") << QStringList{"check", "empty"} << "no card found in empty";
        QTest::newRow("empty argument") << QStringList{"check", ""} << "the value is empty";
        QTest::newRow("missing policy") << QStringList{"check", "--policy", "p.yaml"} << "cannot open p.yaml";
        QTest::newRow("broken policy") << QStringList{"check", "--policy", "broken.yaml"}
                                       << "broken.yaml:1:1: error: Unknown key `alowed_hosts`";
        QTest::newRow("ambiguous date") << QStringList{"check", "--as-of", "01/02/2027"} << "year, month and day";
        QTest::newRow("misspelt command") << QStringList{"chekc"} << "did you mean `check`?";
        QTest::newRow("unknown option") << QStringList{"check", "--fast"} << "see `jobgate check --help`";
    }

    void saysWhyItCouldNotRun()
    {
        QFETCH(const QStringList, arguments);
        QFETCH(const QString, message);
        std::filesystem::create_directory(m_folder->path() / "empty");
        m_folder->write("broken.yaml", "alowed_hosts: []\n");
        std::vector<std::string> words;
        std::ranges::transform(arguments, std::back_inserter(words), &QString::toStdString);
        const Outcome outcome = run(words);
        QCOMPARE(outcome.status, 2);
        COMPARE_TEXT(outcome.out, "");
        VERIFY_CONTAINS(outcome.err, message.toStdString());
    }

    void keepsACardsTextFromSteeringTheTerminal()
    {
        m_folder->write("cards/sly.yaml", routeCard + "id: \"a\\e[2Jb\"\n\"x\\e[0m\": 1\n");
        for (const Outcome& outcome : {run({"check"}), run({"explain", "cards/sly.yaml"})}) {
            VERIFY_CONTAINS(outcome.out, "a<U+001B>[2Jb");
            QCOMPARE(outcome.out.find('\x1b'), std::string::npos);
        }
    }

private:
    Outcome run(std::vector<std::string> arguments) const { return runJobgate(m_folder->path(), std::move(arguments)); }

    std::optional<TemporaryFolder> m_folder;
};

JOBGATE_TEST_SUITE(CheckCommandTest)

} // namespace jobgate::test

#include "check_test.moc"
