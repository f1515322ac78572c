#include "base/text.h"
#include "robustness/program.h"
#include "support/guard/guarded_workspace.h"
#include "support/samples.h"
#include "support/suite.h"

#include <fstream>
#include <thread>

#include <sys/stat.h>

namespace jobgate::test {
namespace {

void addOddities()
{
    QTest::addColumn<QString>("cause");
    QTest::newRow("pipe") << "a pipe";
    QTest::newRow("socket") << "a socket";
    QTest::newRow("/dev/zero") << "a device";
    QTest::newRow("/dev/stdin") << "a pipe";
    QTest::newRow("loop") << "too many levels";
    QTest::newRow("unreadable") << "permission denied";
}

/// With what the current row names.
void replaceWithOddity(const std::filesystem::path& path)
{
    const std::string kind = QTest::currentDataTag();
    if (kind == "unreadable") {
        std::filesystem::permissions(path, std::filesystem::perms::none);
        return;
    }
    std::filesystem::remove(path);
    if (kind == "pipe" || kind == "socket")
        QCOMPARE(mknod(path.c_str(), (kind == "pipe" ? S_IFIFO : S_IFSOCK) | 0600, 0), 0);
    else
        std::filesystem::create_symlink(kind == "loop" ? path.filename().string() : kind, path);
}

} // namespace

/// Things that stand where a file should, and files that will not keep still.
class OddFilesTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsNoFileIsNeverReady_data() { addOddities(); }

    void whatIsNoFileIsNeverReady()
    {
        QFETCH(const QString, cause);
        struct Role {
            std::string path;
            std::string_view commands;
        };
        for (const auto& [path, commands] : {
                 Role{"cards/good.yaml", "check|route --card cards/good.yaml|bundle cards/good.yaml --out out"},
                 {"fixtures/a.json", "check|route --card cards/good.yaml|bundle cards/good.yaml --out out"},
                 {"plan.yaml", "check|plan cards/planned.yaml"},
                 {"jobgate.yaml", "check|policy show|policy add allowed_hosts a.example"},
             }) {
            const TemporaryFolder folder;
            writeSampleWorkspace(folder);
            folder.write("plan.yaml", planFile);
            folder.write("cards/planned.yaml", routeCard + "plan: plan.yaml\n");
            replaceWithOddity(folder.path() / path);
            for (const std::string_view command : split(commands, "|")) {
                const Outcome outcome = runProgram(folder.path(), command, obeyPermissions);
                const std::string said = concat(path, ", ", command, ": ", outcome.out, outcome.err);
                QVERIFY2(outcome.status > 0 && outcome.status <= 3, said.c_str());
                QVERIFY2(contains(said, cause.toStdString()) || contains(said, "outside the workspace"), said.c_str());
                QVERIFY(!std::filesystem::exists(folder.path() / "out"));
            }
        }
    }

    void aPacketThatHoldsOneDoesNotPass_data() { addOddities(); }

    void aPacketThatHoldsOneDoesNotPass()
    {
        const TemporaryFolder folder;
        writeSampleWorkspace(folder);
        writeHandMadePacket(folder);
        QCOMPARE(runWords(folder, "packet verify --accept-attested").status, 0);
        replaceWithOddity(folder.path() / "evidence/job/test.log");
        const Outcome outcome = runProgram(folder.path(), "packet verify --accept-attested", obeyPermissions);
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.out, "`test.log`");
    }

    void asTheGuardsStateItDenies_data() { addOddities(); }

    void asTheGuardsStateItDenies()
    {
        const GuardedWorkspace workspace;
        QCOMPARE(runProgram(workspace.path(), hookCommand, {}, readingCall).status, 0);
        replaceWithOddity(workspace.logPath());
        for (const std::string_view command : {hookCommand, {"guard status"}, {"guard reset cards/job.yaml"}}) {
            const Outcome outcome = runProgram(workspace.path(), command, obeyPermissions, readingCall);
            QCOMPARE(outcome.status, 2);
            VERIFY_CONTAINS(outcome.err, "the call log");
        }
    }

    void aBrokenCardDoesNotHideTheOthersRuns()
    {
        const GuardedWorkspace workspace;
        QCOMPARE(runProgram(workspace.path(), hookCommand, {}, readingCall).status, 0);
        workspace.link("cards/gone.yaml", "nowhere");
        workspace.link("cards/loop.yaml", "loop.yaml");
        VERIFY_CONTAINS(runWords(workspace, "guard status").out, "cards/job.yaml: running");
    }

    void aClosedFolderIsAFaultAndNotAnAbsence_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<int>("status");
        QTest::newRow("cards/team") << "check" << 2;
        QTest::newRow("cards") << "check" << 2;
        QTest::newRow("agent") << "check" << 2;
        QTest::newRow("fixtures") << "check" << 1;
        QTest::newRow("fixtures/a.json") << "scan ." << 1;
        QTest::newRow("agent/plans") << "scan ." << 1;
        QTest::newRow("evidence/job") << "packet verify --accept-attested" << 1;
    }

    void aClosedFolderIsAFaultAndNotAnAbsence()
    {
        QFETCH(const QString, command);
        QFETCH(const int, status);
        const TemporaryFolder folder;
        writeSampleWorkspace(folder);
        folder.write("cards/team/job.yaml", routeCard);
        folder.write("agent/plans/plan.yaml", planFile);
        writeHandMadePacket(folder);
        const std::filesystem::path closed = folder.path() / QTest::currentDataTag();
        chmod(closed.c_str(), 0);
        const Outcome outcome = runProgram(folder.path(), command.toStdString(), obeyPermissions);
        chmod(closed.c_str(), 0700);
        QCOMPARE(outcome.status, status);
        VERIFY_CONTAINS(outcome.out + outcome.err, "permission denied");
    }

    void oddNamesAreJudgedAndSpeltOut()
    {
        const TemporaryFolder folder;
        writeSampleWorkspace(folder);
        folder.write("cards/caf\xE9.yaml", routeCard);
        folder.write("cards/two\nlines.yaml", replaced(routeCard, "fixtures/a.json", ".env"));
        const Outcome outcome = runWords(folder, "check");
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.out, "caf<0xE9>");
        VERIFY_CONTAINS(outcome.out, "cards/two<U+000A>lines.yaml:4");
        QVERIFY(isUtf8(runWords(folder, "check --format json").out));
        VERIFY_CONTAINS(runWords(folder, "packet record cards/caf\xE9.yaml").err, "is not UTF-8");
    }

    void aRootWithAnOddNameWorks()
    {
        const TemporaryFolder folder;
        const TemporaryFolder sample;
        writeSampleWorkspace(sample);
        writeHandMadePacket(sample);
        const auto in = [&](const char* name, std::vector<std::string> command) {
            using enum std::filesystem::copy_options;
            std::filesystem::copy(sample.path(), folder.path() / name, recursive | skip_existing);
            return runJobgate(folder.path() / name, std::move(command));
        };
        QCOMPARE(in("two\n\"lines\\", {"packet", "verify", "--accept-attested"}).status, 0);
        QCOMPARE(in("caf\xE9", {"bundle", "cards/good.yaml", "--out", "out"}).status, 0);
        VERIFY_CONTAINS(in("caf\xE9", {"check", "cards/good.yaml", "--since", "HEAD"}).out, "1 ready");
        VERIFY_CONTAINS(in("caf\xE9", {"packet", "record", "cards/good.yaml"}).out, "unfinished");
    }

    /// The file holds a secret whenever it is whole, and its harmless start is all that may be bundled of it.
    void aFileThatKeepsChangingNeverCarriesASecretOut()
    {
        const TemporaryFolder folder;
        writeSampleWorkspace(folder);
        const std::filesystem::path file = folder.path() / "fixtures/a.json";
        std::atomic<int> rounds = 0;
        const std::jthread writer([&](const std::stop_token& stop) {
            for (; !stop.stop_requested(); ++rounds) {
                std::ofstream(file) << "[1]\n";
                std::this_thread::yield();
                std::ofstream(file, std::ios::app) << GuardedWorkspace::token() << "\n";
                std::this_thread::yield();
                std::filesystem::remove(file);
            }
        });
        for (int i = 0; i < 200 || rounds < 200; ++i) {
            const Outcome outcome = runWords(folder, concat("bundle cards/good.yaml --out out/", i));
            QVERIFY2(outcome.status == 0 || outcome.status == 1, outcome.err.c_str());
            const std::string copy = concat("out/", i, "/fixtures/a.json");
            QVERIFY(!std::filesystem::exists(folder.path() / copy) ||
                    !contains(folder.read(copy), GuardedWorkspace::token()));
        }
    }
};

JOBGATE_TEST_SUITE(OddFilesTest)

} // namespace jobgate::test

#include "odd_files_test.moc"
