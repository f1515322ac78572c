#include "base/well_known.h"
#include "console/folder_watcher.h"
#include "support/suite.h"
#include "support/temporary_folder.h"

#include <QSignalSpy>

#include <fstream>

namespace jobgate::console {

class FolderWatcherTest : public QObject {
    Q_OBJECT

    /// Answers the look that follows a new subscription.
    static void watchUntilQuiet(FolderWatcher& watcher, const WatchList& paths)
    {
        QSignalSpy due(&watcher, &FolderWatcher::due);
        watcher.watch(std::make_shared<WatchList>(paths));
        QVERIFY(due.wait());
        watcher.watch(std::make_shared<WatchList>(paths));
    }

    /// Sooner than a watcher that has all its watches would look unprompted.
    static bool fallsDue(FolderWatcher& watcher) { return QSignalSpy(&watcher, &FolderWatcher::due).wait(4000); }

    /// Waits until another watcher has told of a later change, by when any earlier one would have been told of.
    static void awaitALaterChange()
    {
        const test::TemporaryFolder folder;
        FolderWatcher other(hasDocumentExtension);
        watchUntilQuiet(other, {{folder.path()}, {}});
        folder.write("later.yaml", "a");
        QVERIFY(fallsDue(other));
    }

private slots:
    void tellsOfWhatMattersAlone()
    {
        const test::TemporaryFolder folder;
        for (const char* name : {"cards/a.yaml", "cards/run.log", "cards/build/b.yaml", "src/a.py", "src/b.py"})
            folder.write(name, "a");
        const WatchList paths{{folder.path() / "cards"}, {folder.path() / "src/a.py"}};
        FolderWatcher watcher(hasDocumentExtension);
        watchUntilQuiet(watcher, paths);
        const QSignalSpy due(&watcher, &FolderWatcher::due);
        for (const char* name : {"cards/run.log", "cards/build/b.yaml", "src/b.py", "src/c.py"})
            std::ofstream(folder.path() / name) << "b";
        awaitALaterChange();
        QCOMPARE(due.count(), 0);
        for (const char* name : {"cards/a.yaml", "cards/new.txt", "src/a.py"}) {
            std::ofstream(folder.path() / name) << "b";
            QVERIFY2(fallsDue(watcher), name);
            watcher.watch(std::make_shared<WatchList>(paths));
        }
    }

    void keepsWhatChangedDuringALook()
    {
        const test::TemporaryFolder folder;
        const WatchList paths{{folder.path()}, {}};
        FolderWatcher watcher(hasDocumentExtension);
        watchUntilQuiet(watcher, paths);
        watcher.pause();
        const QSignalSpy due(&watcher, &FolderWatcher::due);
        folder.write("a.yaml", "a");
        awaitALaterChange();
        QCOMPARE(due.count(), 0);
        watcher.watch(std::make_shared<WatchList>(paths));
        QVERIFY(fallsDue(watcher));
    }

    void waitsForAFolderToAppear()
    {
        const test::TemporaryFolder folder;
        FolderWatcher watcher(hasDocumentExtension);
        watchUntilQuiet(watcher, {{}, {folder.path() / "much/later/a.py"}});
        folder.write("much/later/a.py", "a");
        QVERIFY(fallsDue(watcher));
    }

    void looksOftenWithoutEnoughWatches()
    {
        const test::TemporaryFolder folder;
        FolderWatcher watcher(hasDocumentExtension, 1);
        watchUntilQuiet(watcher, {{folder.path()}, {}});
        QVERIFY(fallsDue(watcher));
    }
};

JOBGATE_TEST_SUITE(FolderWatcherTest)

} // namespace jobgate::console

#include "folder_watcher_test.moc"
