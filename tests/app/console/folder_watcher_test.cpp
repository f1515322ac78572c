#include "console/folder_watcher.h"
#include "support/suite.h"
#include "support/temporary_folder.h"

#include <QSignalSpy>

#include <fstream>

namespace jobgate::console {

class FolderWatcherTest : public QObject {
    Q_OBJECT

private slots:
    void reportsAWriteInPlace_data()
    {
        QTest::addColumn<int>("budget");
        QTest::newRow("with notifications") << 100;
        QTest::newRow("without a watch to spare") << 0;
    }

    void reportsAWriteInPlace()
    {
        QFETCH(const int, budget);
        const test::TemporaryFolder folder;
        folder.write("a.yaml", "a");
        folder.write("build/log", "");
        FolderWatcher watcher(budget);
        QSignalSpy changed(&watcher, &FolderWatcher::changed);
        watcher.watch({folder.path()}, std::chrono::system_clock::now() + std::chrono::seconds(1));
        QVERIFY(!changed.wait(300));
        folder.write("build/other", "");
        QVERIFY(!changed.wait(900));
        std::ofstream(folder.path() / "a.yaml", std::ios::in) << "b";
        QVERIFY(changed.wait());
    }

    void reportsWhatChangedWhileTheFolderWasRead()
    {
        const test::TemporaryFolder folder;
        const auto readAt = std::chrono::system_clock::now();
        folder.write("a.yaml", "a");
        FolderWatcher watcher;
        watcher.watch({folder.path()}, readAt);
        QVERIFY(QSignalSpy(&watcher, &FolderWatcher::changed).wait());
    }

    void waitsForAFolderToAppear()
    {
        const test::TemporaryFolder folder;
        FolderWatcher watcher;
        QSignalSpy changed(&watcher, &FolderWatcher::changed);
        watcher.watch({folder.path() / "later"}, std::chrono::system_clock::now());
        QVERIFY(!changed.wait(800));
        folder.write("later/a.yaml", "a");
        QVERIFY(changed.wait());
    }
};

JOBGATE_TEST_SUITE(FolderWatcherTest)

} // namespace jobgate::console

#include "folder_watcher_test.moc"
