#include "base/text.h"
#include "document/document.h"
#include "support/cli/run_jobgate.h"
#include "support/suite.h"
#include "support/temporary_folder.h"
#include "system/files.h"
#include "system/process.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace jobgate::test {

namespace {

namespace fs = std::filesystem;

QJsonValue parsed(const std::string& json)
{
    return QJsonDocument::fromJson(QByteArray::fromStdString(json)).object();
}

/// Where a later answer departs from an earlier one. It may add fields, and reword what is meant for people.
QStringList departures(const QJsonValue& then, const QJsonValue& now, const QString& at = {})
{
    QStringList found;
    if (then.isObject()) {
        for (const QString& key : then.toObject().keys()) {
            if (key != "message" && key != "help" && key != "detail" && key != "summary" && key != "note")
                found += departures(then[key], now[key], at + "." + key);
        }
    } else if (then.isArray() && then.toArray().size() == now.toArray().size()) {
        for (qsizetype i = 0; i < then.toArray().size(); ++i)
            found += departures(then[i], now[i], at + "." + QString::number(i));
    } else if (then != now) {
        found += at + ": " + then.toVariant().toString() + ", now " + now.toVariant().toString();
    }
    return found;
}

/// A clone of what a release wrote with `tests/stored/write-workspace.sh`, and its guard's log.
class StoredWorkspace {
public:
    explicit StoredWorkspace(const QString& version)
        : m_stored(fs::path(JOBGATE_SOURCE_DIR) / "tests/stored" / version.toStdString())
    {
        clone.git({"clone", "--quiet", m_stored / "shop.bundle", "."});
        // A log is named after where its card lies.
        const QByteArray card = QByteArray::fromStdString(clone.path() / "cards/guarded.yaml");
        const QByteArray name = QCryptographicHash::hash(card, QCryptographicHash::Sha256).toHex().left(16);
        outside.write(concat("jobgate/runs/", name.toStdString(), ".jsonl"), stored("guarded.jsonl"));
        qputenv("XDG_STATE_HOME", outside.path().c_str());
    }

    std::string stored(const std::string& name) const { return *readFile(m_stored / name, maxDocumentBytes); }
    Outcome run(std::vector<std::string> words) const { return runJobgate(clone.path(), std::move(words)); }

    QStringList departuresFrom(const std::string& answer, std::vector<std::string> words) const
    {
        words.insert(words.end(), {"--format", "json"});
        return departures(parsed(stored(answer)), parsed(run(std::move(words)).out));
    }

    TemporaryFolder clone;
    TemporaryFolder outside;

private:
    fs::path m_stored;
};

} // namespace

class StoredDataTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("version");
        for (const QString& version :
             QDir(JOBGATE_SOURCE_DIR "/tests/stored").entryList(QDir::Dirs | QDir::NoDotAndDotDot))
            QTest::newRow(qPrintable(version)) << version;
    }

    void givesTheSameAnswers()
    {
        QFETCH_GLOBAL(const QString, version);
        const StoredWorkspace workspace(version);
        QCOMPARE(workspace.departuresFrom("check.json", {"check"}).join('\n'), "");
        QCOMPARE(workspace.departuresFrom("packets.json", {"packet", "verify"}).join('\n'), "");
        QCOMPARE(workspace.departuresFrom("guard.json", {"guard", "status"}).join('\n'), "");
        if (version != "0.2.0")
            QCOMPARE(workspace.departuresFrom("status.json", {"status"}).join('\n'), "");
    }

    void writesTheSameManifest()
    {
        QFETCH_GLOBAL(const QString, version);
        const StoredWorkspace workspace(version);
        workspace.run({"bundle", "cards/unsigned.yaml", "--out", workspace.outside.path() / "bundle"});
        const QJsonValue manifest = parsed(workspace.outside.read("bundle/jobgate-manifest.json"));
        QCOMPARE(departures(parsed(workspace.stored("jobgate-manifest.json")), manifest).join('\n'), "");
    }

    void rerunsAndExportsItsPackets()
    {
        QFETCH_GLOBAL(const QString, version);
        const StoredWorkspace workspace(version);
        QCOMPARE(workspace.run({"packet", "verify", "evidence/unsigned", "--rerun", "--yes"}).status, 0);
        VERIFY_CONTAINS(workspace.run({"packet", "export", "evidence/rejected", "--out", "-"}).out, "Wrong fix");
    }

    void keepsItsEndedRunEnded()
    {
        QFETCH_GLOBAL(const QString, version);
        const StoredWorkspace workspace(version);
        const auto hook = runProcess(
            {.command = {jobgateProgram(), "guard", "hook", "--agent", "claude", "--card", "cards/guarded.yaml"},
             .folder = workspace.clone.path()},
            {"{\"tool_name\": \"Read\", \"tool_input\": {\"file_path\": \"page.sh\"}}"});
        VERIFY_CONTAINS(hook->errors, "The run has ended");
    }
};

JOBGATE_TEST_SUITE(StoredDataTest)

} // namespace jobgate::test

#include "stored_data_test.moc"
