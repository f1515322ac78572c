#include "base/paths.h"
#include "support/suite.h"

namespace jobgate {

class PathsTest : public QObject {
    Q_OBJECT

private slots:
    void normalises()
    {
        COMPARE_TEXT(normalPath("./tmp//ci/"), "tmp/ci");
        COMPARE_TEXT(normalPath("config\\.env"), "config/.env");
        COMPARE_TEXT(normalPath("a/../../b"), "../b");
        COMPARE_TEXT(normalPath("a/.."), ".");
        COMPARE_TEXT(normalPath("/../tmp/x/.."), "/tmp");
        COMPARE_TEXT(normalPath("~/../other"), "~/../other");
    }

    void knowsWhatLeavesTheRoot()
    {
        for (const char* path : {"..", "../a", "/etc", "~/.ssh", "C:\\Users", "$HOME/a", "%TEMP%\\a", "https://a/b"})
            QVERIFY2(leavesRoot(normalPath(path)), path);
        for (const char* path : {".", "a/../b", "..a", "~draft.txt", "$postId.tsx", "a:b"})
            QVERIFY2(!leavesRoot(normalPath(path)), path);
    }

    void containsByWholeSegments()
    {
        QVERIFY(isWithin("tmp/ci/a", "tmp/ci"));
        QVERIFY(isWithin("a", "."));
        QVERIFY(!isWithin("tmp/ci-old", "tmp/ci"));
        QVERIFY(!isWithin("../../a", ".."));
        QVERIFY(!isWithin("/a", "."));
    }
};

JOBGATE_TEST_SUITE(PathsTest)

} // namespace jobgate

#include "paths_test.moc"
