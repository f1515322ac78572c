#include "evidence/verify/verify.h"
#include "sprint/merging/merge_state.h"
#include "support/cli/shell_review.h"
#include "support/cli/shell_user.h"
#include "support/suite.h"

namespace jobgate::test {

class MergeStateTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheBranchAndTheMerge_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QString& script, const QString& expected) {
            QTest::newRow(name) << script << expected;
        };
        const QString branch = "good; commit; jobgate apply evidence/fix; ";
        const QString moved = branch + "sed -i s/^9$/nine/ src/a.sh; commit; ";
        const QString bare = "git commit -qm 'No trailer'";
        row("nothing yet", "good", ",");
        row("a branch", moved, "jobgate/fix,");
        row("one that is checked out", branch + "git checkout -q jobgate/fix", "jobgate/fix,");
        row("one of a given name", "good; jobgate apply evidence/fix --branch mine; git checkout -q mine", "mine,");
        row("one that has been built on", branch + "git checkout -q jobgate/fix; commit; git checkout -q main",
            "jobgate/fix,");
        row("one that is gone", branch + "git branch -qD jobgate/fix", ",");
        row("one that was reset", branch + "git branch -f jobgate/fix main", ",");
        row("a fast-forward", branch + "git merge -q jobgate/fix", "jobgate/fix,main");
        row("a merge, and the branch deleted", moved + "git merge -q --no-edit jobgate/fix; git branch -qd jobgate/fix",
            ",main");
        row("a rebase", moved + "git rebase -q main jobgate/fix; git checkout -q main; git merge -q jobgate/fix",
            "jobgate/fix,main");
        row("a cherry-pick", moved + "git cherry-pick jobgate/fix", "jobgate/fix,main");
        row("a squash with other edits",
            moved + "git merge -q --squash jobgate/fix; echo 1 >>src/a.sh; git commit -qa --no-edit",
            "jobgate/fix,main");
        row("one without the trailer",
            moved + "git merge -q --squash jobgate/fix; echo 1 >>t.sh; git add t.sh; " + bare, "jobgate/fix,main");
        row("by hand, and changed since", "good; git apply ~/fix.diff; commit; sed -i s/2/3/ src/a.sh; commit",
            ",main");
        row("a binary file and a rename by hand",
            "card src/; commit; change 'printf \"\\\\0\" >src/b; git mv src/a.sh src/c.sh'; good; git apply "
            "~/fix.diff; commit",
            ",main");
        row("below the top",
            "mkdir app; git mv -k * app; commit; cd app; change 'echo 1 >>src/a.sh'; good --root .; echo 1 >>src/a.sh; "
            "commit",
            ",main");
        row("half of it", "change 'echo 1 >>src/a.sh; echo 1 >>t.sh'; good; echo 1 >>t.sh; commit", ",");
        row("another change to its file", "good; echo 1 >>src/a.sh; commit", ",");
        row("only in the work tree", "good; git apply ~/fix.diff", ",");
        row("a revert", branch + "git merge -q jobgate/fix; git revert --no-edit HEAD", ",");
        const QString anew =
            branch + "git merge -q jobgate/fix; git revert --no-edit HEAD; jobgate apply evidence/fix; ";
        row("a new branch after that", anew, "jobgate/fix-2,");
        row("which brings the change", anew + "git merge -q jobgate/fix-2; sh t.sh || exit; git branch -d jobgate/fix",
            "jobgate/fix-2,main");
        row("an undo with other edits",
            branch + "git merge -q jobgate/fix; sed -i 's/echo 2/echo 1/; s/^9$/nine/' src/a.sh; commit", ",");
        row("a merge that takes nothing", branch + "git merge -q -s ours --no-edit jobgate/fix", ",");
        row("and an edit beside it",
            branch + "git merge -q -s ours --no-edit jobgate/fix; sed -i s/^1$/one/ src/a.sh; commit", ",");
        const QString edit = "; sed -i 's/^echo.*/echo 4/' src/a.sh; commit";
        const QString rival = branch + "sed -i 's/echo 1/echo 3/' src/a.sh; commit; ";
        row("or to the same line", branch + "git merge -q -s ours --no-edit jobgate/fix" + edit, ",");
        row("a conflict that main wins", rival + "git merge -q -X ours --no-edit jobgate/fix", ",");
        row("on the packet's branch",
            rival + "git checkout -q jobgate/fix; git merge -q -X theirs --no-edit main; git checkout -q main; "
                    "git merge -q jobgate/fix",
            ",");
        row("in a squash",
            rival + "git merge -q --squash -X ours jobgate/fix; touch b; git add b; git commit -q --no-edit; "
                    "git branch -D jobgate/fix",
            ",");
        row("and a branch from the packet's that is merged later",
            rival + "git checkout -qb side jobgate/fix; echo 10 >>src/a.sh; commit; git checkout -q main; "
                    "git merge -q -X ours --no-edit jobgate/fix; git merge -q --no-edit side",
            ",");
        const QString builtOn =
            "git checkout -q jobgate/fix; sed -i s/^5$/five/ src/a.sh; commit; git checkout -q main; ";
        const QString both = rival + builtOn;
        const QString gone = "; git branch -D jobgate/fix";
        row("a conflict that main wins, while it takes the branch's other edits",
            both + "git merge -q -X ours --no-edit jobgate/fix", ",");
        row("and edits that line again", both + "git merge -q -X ours --no-edit jobgate/fix" + edit, ",");
        row("the same in a squash", both + "git merge -q --squash -X ours jobgate/fix; git commit -q --no-edit" + gone,
            ",");
        row("the same in a rebase",
            rival +
                "git rebase -q main jobgate/fix || true; git checkout --ours src/a.sh; sed -i s/^5$/five/ src/a.sh;"
                "git commit -qa -C REBASE_HEAD; git rebase --continue; git checkout -q main; git merge -q jobgate/fix" +
                gone,
            ",");
        row("the same on the packet's branch",
            both + "git checkout -q jobgate/fix; git merge -q -X theirs --no-edit main; git checkout -q main; "
                   "git merge -q jobgate/fix",
            ",");
        row("a merge that takes only the branch's edit to the next line",
            rival +
                "git checkout -q jobgate/fix; sed -i s/^1$/one/ src/a.sh; commit; git checkout -q main; "
                "git merge -q jobgate/fix || true; git checkout --ours src/a.sh; sed -i s/^1$/one/ src/a.sh; commit",
            ",");
        const QString withTest = "change 'sed -i s/echo.1/echo\\ 2/ src/a.sh; echo true >>t.sh'; ";
        row("a merge that takes the test, and drops the fix",
            withTest + rival + "git merge -q -X ours --no-edit jobgate/fix", ",");
        row("a merge that has no use for one file",
            withTest + branch + "git rm -q t.sh; commit; git merge -q jobgate/fix || git rm -q t.sh; commit" + edit,
            "jobgate/fix,main");
        row("a merge into a file that was renamed",
            branch + "git mv src/a.sh src/b.sh; commit; git merge -q --no-edit jobgate/fix", "jobgate/fix,main");
        row("a merge of a branch that has edited the line again",
            moved + "git checkout -q jobgate/fix" + edit + "; git checkout -q main; git merge -q --no-edit jobgate/fix",
            "jobgate/fix,main");
        row("a squash of that",
            moved + "git checkout -q jobgate/fix" + edit +
                "; git checkout -q main; git merge -q --squash jobgate/fix; git commit -q --no-edit",
            "jobgate/fix,main");
        row("an older branch with edits to the file, after a merge and an edit of its line",
            branch +
                "git checkout -qb side; sed -i s/^5$/five/ src/a.sh; commit; git checkout -q main; git merge -q "
                "jobgate/fix" +
                edit + "; git merge -q --no-edit side",
            "jobgate/fix,main");
        row("a merge of long ago", branch + "git merge -q jobgate/fix; yearsPass" + edit, "jobgate/fix,main");
        row("a conflict that the packet wins", rival + "git merge -q -X theirs --no-edit jobgate/fix" + edit,
            "jobgate/fix,main");
        row("one that both sides share", rival + "git merge -q jobgate/fix || true" + edit, "jobgate/fix,main");
        row("a merge, and its line edited", moved + "git merge -q --no-edit jobgate/fix" + edit, "jobgate/fix,main");
        row("a merge that takes nothing, after a cherry-pick",
            moved + "git cherry-pick jobgate/fix" + edit + "; git merge -q -s ours --no-edit jobgate/fix",
            "jobgate/fix,main");
        row("an older branch that is merged afterwards",
            branch + "git checkout -qb side; touch b; commit; git checkout -q main; git merge -q jobgate/fix" + edit +
                "; git merge -q --no-edit side",
            "jobgate/fix,main");
        row("a squash with other edits and no trailer",
            branch + "git merge -q --squash jobgate/fix; echo 10 >>src/a.sh; commit; git branch -D jobgate/fix",
            ",main");
        row("taking out what main never had",
            "git checkout -qb sprint; echo 10 >>src/a.sh; commit; change 'sed -i \\$d src/a.sh'; good", ",");
        row("what an older commit did",
            "good --out ~/first; git apply ~/fix.diff; commit; echo 1 >>src/a.sh; commit; sed -i 's/echo 2/echo 1/' "
            "src/a.sh;"
            "echo 1 >>src/a.sh; commit; cp -r ~/first evidence-of-old; good",
            ",");
        row("into the sprint's branch", "git checkout -qb sprint; " + branch + "git merge -q jobgate/fix",
            "jobgate/fix,sprint");
        row("on the server, and fetched",
            "git branch -m live; git clone -q --bare . ~/server; git remote add origin ~/server; " + branch +
                "git push -q origin jobgate/fix:live; git remote set-head origin live",
            "jobgate/fix,origin/live");
        row("pushed, but not merged",
            "git clone -q --bare . ~/server; git remote add origin ~/server; " + branch +
                "git push -q origin jobgate/fix",
            "jobgate/fix,");
        row("whatever git is set to show",
            "git config log.showSignature true; git config diff.noprefix true; git config color.ui always;"
            "git config i18n.logOutputEncoding UTF-16; " +
                branch + "git update-ref HEAD jobgate/fix",
            "jobgate/fix,main");
    }

    void findsTheBranchAndTheMerge()
    {
        QFETCH(const QString, script);
        QFETCH(const QString, expected);
        const ShellUser user;
        const std::string root = user.prepare(
            concat(openReviewShop, "seq 9 >>src/a.sh; commit; change 'sed -i s/echo.1/echo\\ 2/ src/a.sh'\n{ ",
                   script.toStdString(), "\n} >/dev/null 2>&1; pwd"));
        const auto workspace = *EvidenceWorkspace::open({.currentFolder = root, .root = root});
        // An older packet in the batch brings older commits into view.
        Progress progress;
        std::vector<Packet> packets = listPackets(workspace->root() / "evidence-of-old", workspace->root(), progress);
        packets.push_back(openPacket(workspace->root() / "evidence/fix", workspace->root()));
        const std::vector<Verification> verified = verifyPackets(*workspace, packets, progress);
        const auto states = mergeStatesOf(workspace->git(), std::array{&verified.front(), &verified.back()}, progress);
        QVERIFY2(states, states ? "" : states.error().message.c_str());
        COMPARE_TEXT(concat(states->back().branch, ",", states->back().mergedInto), expected.toStdString());
    }
};

JOBGATE_TEST_SUITE(MergeStateTest)

} // namespace jobgate::test

#include "merge_state_test.moc"
