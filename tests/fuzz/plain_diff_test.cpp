#include "evidence/diff/plain_diff.h"

#include "fuzz/targets/targets.h"
#include "support/suite.h"
#include "support/temporary_folder.h"

#include <QRandomGenerator>

namespace jobgate::test {

/// Git's own diffs of random edits, whole and damaged, held against git by the fuzzer's target.
class PlainDiffTest : public QObject {
    Q_OBJECT

    /// Few kinds of line, so that a hunk fits in many places.
    QByteArray randomLine() { return QByteArrayList{"a", "b", "", "a\r", "-- a", "\\ b"}.at(m_random.bounded(6)); }

    QByteArray edited(const QByteArray& text, int edits)
    {
        QByteArrayList lines = text.split('\n');
        for (int edit = 0; edit < edits; ++edit) {
            const qsizetype at = m_random.bounded(lines.size());
            if (const int kind = m_random.bounded(4); kind == 0 && lines.size() > 1)
                lines.removeAt(at);
            else if (kind == 1)
                lines[at].replace(QByteArray::number(m_random.bounded(10)), QByteArray::number(m_random.bounded(10)));
            else
                lines.insert(at + m_random.bounded(2), kind == 2 ? randomLine() : lines[at]);
        }
        return lines.join('\n');
    }

    QRandomGenerator m_random{1};

private slots:
    void agreesWithGit()
    {
        const TemporaryFolder repository;
        repository.git({"init", "--quiet"});
        for (int round = 0; round < 100; ++round) {
            const QByteArray before = "a\n" + edited("", m_random.bounded(40));
            const QByteArray after = "b" + edited(before, 1 + m_random.bounded(4));
            // Edits can undo each other, so one end always changes.
            const QByteArray last = round % 2 == 0 ? after : before.left(2) + edited(before.mid(2), 3) + "c";
            repository.write("file", before.toStdString());
            repository.git({"add", "file"});
            repository.write("file", last.toStdString());
            const std::string diff = repository.git({"diff", "-U" + std::to_string(1 + (round % 3))});
            const auto files = readPlainDiff(diff);
            QVERIFY2(files, diff.c_str());
            for (const PlainFileDiff& file : *files)
                QCOMPARE(file.appliedTo(before.toStdString()), last.toStdString());
            for (int variant = 0; variant < 12; ++variant) {
                const QByteArray damaged = edited(QByteArray::fromStdString(diff), variant % 3);
                fuzzPatch((damaged + "=====\n" + edited(before, variant % 2)).toStdString());
            }
        }
    }

    void leavesTheRestToGit_data()
    {
        QTest::addColumn<QString>("diff");
        const auto added = [](const QString& path) {
            return QString("diff --git a/%1 b/%1\nnew file mode 100644\n--- /dev/null\n+++ b/%1\n@@ -0,0 +1 @@\n+a\n")
                .arg(path);
        };
        QVERIFY(readPlainDiff((added("a") + added("ab/c")).toStdString()));
        for (const char* path : {"../a", "/a", "a//b", "a/./b", "a/", ".GIT/config", "a/.git", "git~1/a"})
            QTest::newRow(path) << added(path);
        QTest::newRow("twice") << added("a") + added("a");
        QTest::newRow("below a file") << added("a") + added("a.b") + added("a/b");
        QTest::newRow("a link") << added("a").replace("100644", "120000");
    }

    void leavesTheRestToGit()
    {
        QFETCH(const QString, diff);
        QVERIFY(!readPlainDiff(diff.toStdString()));
    }
};

JOBGATE_TEST_SUITE(PlainDiffTest)

} // namespace jobgate::test

#include "plain_diff_test.moc"
