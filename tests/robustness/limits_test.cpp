#include "base/text.h"
#include "evidence/format/packet_folder.h"
#include "robustness/program.h"
#include "support/samples.h"
#include "support/suite.h"

#include <sys/resource.h>

namespace jobgate::test {
namespace {

template <typename Make>
std::string numbered(int count, const Make& make)
{
    std::string text;
    for (int i = 0; i < count; ++i)
        text += make(i);
    return text;
}

} // namespace

/// Input at and past the stated limits, given to the real program with little address space.
class LimitsTest : public QObject {
    Q_OBJECT

private slots:
    void aFilePastALimitIsRefusedAlone_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const std::string& text, const char* cause) {
            QTest::newRow(name) << name << QByteArray::fromStdString(text) << cause;
        };
        const auto aliases = [](int i) { return concat("a", i + 1, ": &a", i + 1, " [*a", i, ", *a", i, "]\n"); };
        const auto merges = [](int i) {
            return concat("a", i + 1, ": &a", i + 1, " {<<: [*a", i, ", *a", i, "], k", i, ": v}\n");
        };
        row("large.yaml", concat(routeCard, "notes: ", std::string(32 << 20, 'a')), "larger than 8 MiB");
        row("brackets.json", std::string(1'000'000, '['), "more than 64 deep");
        row("brackets.yaml", std::string(1'000'000, '['), "more than 64 deep");
        row("braces.yaml", std::string(1'000'000, '{'), "more than 64 deep");
        row("aliases.yaml", "a0: &a0 x\n" + numbered(50, aliases), "a million values");
        row("merges.yaml", "a0: &a0 {k: v}\n" + numbered(50, merges), "a million values");
        row("long-alias.yaml",
            concat("a: &a ", std::string(1 << 20, 'x'), "\nb: [", numbered(9, [](int) { return "*a, "; }), "]\n"),
            "8 MiB of text");
        row("directives.yaml",
            concat(numbered(100'000, [](int i) { return concat("%TAG !t", i, "! x\n"); }), "---\n", routeCard),
            "more than 64 `%TAG`");
    }

    void aFilePastALimitIsRefusedAlone()
    {
        QFETCH(const QString, name);
        QFETCH(const QByteArray, text);
        QFETCH(const QString, cause);
        const TemporaryFolder folder;
        writeSampleWorkspace(folder);
        folder.write("cards/" + name.toStdString(), text.toStdString());
        const Outcome asCard = runProgram(folder.path(), "check", capAddressSpace);
        QCOMPARE(asCard.status, 2);
        VERIFY_CONTAINS(asCard.out, cause.toStdString());
        VERIFY_CONTAINS(asCard.out, "1 of 2 jobs");

        const Outcome asPolicy =
            runProgram(folder.path(), "check cards/good.yaml --policy cards/" + name.toStdString(), capAddressSpace);
        QCOMPARE(asPolicy.status, 2);
        VERIFY_CONTAINS(asPolicy.err, cause.toStdString());
    }

    void aHugeCardIsJudgedToItsEnd()
    {
        const TemporaryFolder folder;
        writeSampleWorkspace(folder);
        const std::string files = numbered(20'000, [](int i) { return concat("f", i, ".py, "); });
        folder.write("cards/huge.yaml", numbered(20'000, [](int i) { return concat("x-", i, ": v\n"); }) +
                                            replaced(routeCard, "fixtures/a.json", files + ".env"));
        const Outcome outcome = runProgram(folder.path(), "route --card cards/huge.yaml", capAddressSpace);
        QCOMPARE(outcome.status, 3);
        VERIFY_CONTAINS(outcome.out, "`.env` is a sensitive file");
    }

    void aMachineThatRefusesThreadsStillChecks()
    {
        const TemporaryFolder folder;
        writeSampleWorkspace(folder);
        for (int i = 1; i < 300; ++i)
            folder.write(concat("cards/", i % 3, "/", i, ".yaml"), routeCard);
        // No thread's stack fits.
        const Outcome outcome = runProgram(folder.path(), "check", [] {
            capAddressSpace();
            if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY)
                setLimit(RLIMIT_STACK, space.rlim_cur);
        });
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.out, "300 of 300 jobs are ready");
    }

    void aPacketPastALimitFailsAlone_data()
    {
        QTest::addColumn<int>("files");
        QTest::addColumn<std::size_t>("size");
        QTest::addColumn<QString>("cause");
        QTest::newRow("many files") << 1001 << std::size_t{0} << "more than 1000 files";
        QTest::newRow("one file") << 1 << maxPacketFileBytes + 1 << "larger than 256 MiB";
        QTest::newRow("in all") << 5 << maxPacketFileBytes << "larger than 1024 MiB";
    }

    void aPacketPastALimitFailsAlone()
    {
        QFETCH(const int, files);
        QFETCH(const std::size_t, size);
        QFETCH(const QString, cause);
        const TemporaryFolder folder;
        writeSampleWorkspace(folder);
        writeHandMadePacket(folder);
        std::filesystem::copy(folder.path() / "evidence/job", folder.path() / "evidence/large");
        for (int i = 0; i < files; ++i) {
            const std::string name = concat("evidence/large/", i, ".log");
            folder.write(name, "");
            std::filesystem::resize_file(folder.path() / name, size);
        }
        const Outcome outcome = runProgram(folder.path(), "packet verify", capAddressSpace);
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.out, cause.toStdString());
        VERIFY_CONTAINS(outcome.out, "1 attested");
    }
};

JOBGATE_TEST_SUITE(LimitsTest)

} // namespace jobgate::test

#include "limits_test.moc"
