#include "base/text.h"
#include "robustness/program.h"
#include "support/guard/guarded_workspace.h"
#include "support/samples.h"
#include "support/suite.h"

#include <QScopeGuard>

#include <array>
#include <cstdlib>

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace jobgate::test {
namespace {

void closeReaderOf(int descriptor)
{
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0)
        std::abort();
    dup2(ends[1], descriptor);
    close(ends[0]);
}

} // namespace

/// A closed pipe, a full disk, a missing program.
class FailingSystemTest : public QObject {
    Q_OBJECT

private slots:
    void outputThatCannotBeWrittenIsNoPass()
    {
        const TemporaryFolder folder;
        writeSampleWorkspace(folder);
        for (const char* command : {"check", "check --format json", "route --card cards/good.yaml", "scan ."}) {
            const Outcome full =
                runProgram(folder.path(), command, [] { dup2(open("/dev/full", O_WRONLY), STDOUT_FILENO); });
            QCOMPARE(full.status, 2);
            VERIFY_CONTAINS(full.err, "cannot write to standard output");

            const Outcome closed = runProgram(folder.path(), command, [] { closeReaderOf(STDOUT_FILENO); });
            QCOMPARE(closed.status, 2);
            COMPARE_TEXT(closed.err, "");
        }
    }

    void aDenialThatCannotBeWrittenStillDenies()
    {
        const GuardedWorkspace workspace({{"files", "[]"}});
        QCOMPARE(
            runProgram(workspace.path(), hookCommand, [] { closeReaderOf(STDERR_FILENO); }, readingCall).status, 2);
    }

    void aFullDiskLeavesTheWorkspaceAsItWas_data()
    {
        QTest::addColumn<QString>("command");
        QTest::newRow("policy") << "policy add allowed_hosts a.example";
        QTest::newRow("packet") << "packet record cards/local.yaml";
        QTest::newRow("bundle") << "bundle cards/job.yaml --out out";
        QTest::newRow("new card") << "new other";
        QTest::newRow("hook's settings") << "guard install --agent claude --card cards/job.yaml";
        QTest::newRow("guard's call") << QString::fromUtf8(hookCommand);
    }

    void aFullDiskLeavesTheWorkspaceAsItWas()
    {
        QFETCH(const QString, command);
        const GuardedWorkspace workspace;
        workspace.write("cards/local.yaml", routeCard + "keep_local: true\n");
        workspace.commit();
        const Outcome outcome =
            runProgram(workspace.path(), command.toStdString(), [] { setLimit(RLIMIT_FSIZE, 10); }, readingCall);
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "cannot");
        COMPARE_TEXT(workspace.git({"status", "--porcelain"}), "");
        QCOMPARE(runProgram(workspace.path(), command.toStdString(), {}, readingCall).status, 0);
    }

    void aMissingGitIsNamed()
    {
        const TemporaryFolder folder;
        writeSampleWorkspace(folder);
        folder.write("agent/plans/plan.yaml", planFile + "umask: 027\ncitations: {umask: 'repo:umask.txt'}\n");
        folder.write("umask.txt", "027\n");
        writeHandMadePacket(folder);
        QCOMPARE(runWords(folder, "check").status, 0);

        const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
        qputenv("PATH", folder.path().c_str());
        QCOMPARE(runWords(folder, "check cards").status, 0);
        for (const char* command : {"check", "check cards --since HEAD", "check cards --policy-ref HEAD", "policy diff",
                                    "packet record cards/good.yaml", "packet verify evidence/job --accept-attested"}) {
            const Outcome outcome = runWords(folder, command);
            QVERIFY2(outcome.status != 0, command);
            VERIFY_CONTAINS(concat(command, ": ", outcome.out, outcome.err), "not installed");
        }
    }
};

JOBGATE_TEST_SUITE(FailingSystemTest)

} // namespace jobgate::test

#include "failing_system_test.moc"
