#include "base/text.h"
#include "support/cli/shell_user.h"
#include "support/suite.h"
#include "system/files.h"

#include <fstream>

namespace jobgate::test {

/// A file whose bytes were not all read is never clean.
class UnreadBytesTest : public QObject {
    Q_OBJECT

private slots:
    void judgesOnlyWhatIsThere_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("shown");
        const QString lfs = "git lfs install; git lfs track '*.txt'; git add --renormalize .; card src/a.txt; commit;";
        QTest::newRow("content from Git LFS") << lfs + "clone" << 0 << "1 file would leave";
        QTest::newRow("a pointer") << lfs + "GIT_LFS_SKIP_SMUDGE=1 clone" << 1 << "only a Git LFS pointer";
        QTest::newRow("a page about pointers")
            << "(echo A pointer:; git lfs pointer --file src/a.txt) >notes 2>&1; card notes" << 0 << "1 ready";

        const QString lib = "git clone -q . ../lib; git submodule -q add ../lib;";
        const char* absent = "its submodule is not checked out";
        QTest::newRow("a submodule") << lib + "card lib/src/a.txt; commit; clone --recursive" << 0
                                     << "1 file would leave";
        QTest::newRow("a new file in one") << lib + "card lib/src/new.txt" << 0 << "does not exist yet";
        QTest::newRow("an absent submodule") << lib + "card lib/src/a.txt; commit; clone" << 1 << absent;
        QTest::newRow("one whose folder is gone") << lib + "card lib/src/a.txt; rm -r lib" << 1 << absent;
        QTest::newRow("a link into one") << lib + "ln -s lib/src in; card in/a.txt; commit; clone" << 1 << absent;
        QTest::newRow("one that was added by accident")
            << "git clone -q . lib; card lib/src/a.txt; commit; clone" << 1 << absent;
        QTest::newRow("one inside another")
            << lib + "commit; git clone -q . ../outer; git submodule -q add ../outer; card outer/lib/src/a.txt" << 1
            << absent;
        QTest::newRow("a team's cards in one")
            << "git clone -q . ../lib; git submodule -q add ../lib cards/team; card src/a.txt; commit; clone" << 2
            << absent;

        const char* sparse = "this checkout is sparse";
        QTest::newRow("outside the cone") << "card src/a.txt; commit; git sparse-checkout set cards" << 1 << sparse;
        QTest::newRow("a sparse index") << "card src/a.txt; commit; git sparse-checkout set --sparse-index cards" << 1
                                        << sparse;
        QTest::newRow("marked by hand") << "card src/a.txt; git update-index --skip-worktree src/a.txt; rm src/a.txt"
                                        << 1 << sparse;
        QTest::newRow("a new file outside the cone")
            << "card src/new.txt; commit; git sparse-checkout set cards" << 0 << "does not exist yet";
        QTest::newRow("a policy that is left out")
            << "card src/a.txt; echo {} >jobgate.yaml; commit; git sparse-checkout set --no-cone /cards /src" << 2
            << sparse;
        QTest::newRow("a deleted file") << "card src/a.txt; rm src/a.txt" << 0 << "does not exist yet";

        for (const char* pasted : {"src/a.txt README", "src/a.txt src/new.txt", "src/new.txt src/a.txt",
                                   "src/a.txt;README", "new and src/a.txt and README", "src/a.txt:12",
                                   "src/a.txt (the main one)", "\\`src/a.txt\\`", "my notes.txt new.txt"})
            QTest::newRow(pasted) << QString("card \"%1\"").arg(pasted) << 2 << "holds the path of a file that does";
        for (const char* name : {"docs/Copy of README", "src/new file.txt", "app/(shop)/page.tsx"})
            QTest::newRow(name) << QString("card \"%1\"").arg(name) << 0 << "does not exist yet";
    }

    void judgesOnlyWhatIsThere()
    {
        QFETCH(const QString, script);
        QFETCH(const int, status);
        QFETCH(const QString, shown);
        const ShellUser user;
        user.prepare(concat(R"sh(
            card() { printf 'goal: a\ndata_class: public_repo\nside_effect: none\nfiles: ["%s"]\n' "$1" >cards/a.yaml; }
            commit() { git add --all; git commit -qm Change; }
            clone() { git clone -q "$@" . ../clone; cd ../clone; }
            git init -q shop; cd shop; mkdir cards src; echo a | tee README src/a.txt 'my notes.txt'; commit
        )sh",
                            script.toStdString(), "; ln -s \"$PWD\" ~/here"));
        const auto reply = user.run({"sh", "-c", "cd here; jobgate check"});
        VERIFY_CONTAINS(reply.output, shown.toStdString());
        QCOMPARE(reply.status, status);
    }

    void noticesARewriteOfTheSameSize()
    {
        const TemporaryFolder folder;
        for (int attempt = 0; attempt < 20; ++attempt) {
            folder.write("a", "0123456789");
            const auto rewrite = [&](std::string_view /*chunk*/, bool /*isLast*/) {
                std::fstream(folder.path() / "a", std::ios::in | std::ios::out) << "x";
                return std::optional<FileError>();
            };
            const auto error = readChunks(folder.path() / "a", 100, 5, rewrite);
            COMPARE_TEXT(error ? error->cause : "", "it changed while it was being read");
        }
    }
};

JOBGATE_TEST_SUITE(UnreadBytesTest)

} // namespace jobgate::test

#include "unread_bytes_test.moc"
