#include "fuzz/targets/targets.h"
#include "support/suite.h"
#include "system/files.h"

#include <QDir>

namespace jobgate::test {

/// Runs each fuzz target on its seeds, and on the inputs that once broke it.
class ReplayTest : public QObject {
    Q_OBJECT

private slots:
    void keepsItsInvariants_data()
    {
        QTest::addColumn<std::size_t>("target");
        QTest::addColumn<QString>("path");
        for (std::size_t target = 0; target < fuzzTargets.size(); ++target) {
            const QDir folder(JOBGATE_SOURCE_DIR "/tests/fuzz/inputs/" +
                              QString::fromUtf8(fuzzTargets.at(target).name));
            QVERIFY2(!folder.isEmpty(), qPrintable(folder.path()));
            for (const QString& name : folder.entryList(QDir::Files))
                QTest::newRow(qPrintable(folder.dirName() + "/" + name)) << target << folder.filePath(name);
        }
    }

    void keepsItsInvariants()
    {
        QFETCH(const std::size_t, target);
        QFETCH(const QString, path);
        QVERIFY_THROWS_NO_EXCEPTION(fuzzTargets.at(target).run(*readFile(path.toStdString(), 1 << 20)));
    }
};

JOBGATE_TEST_SUITE(ReplayTest)

} // namespace jobgate::test

#include "replay_test.moc"
