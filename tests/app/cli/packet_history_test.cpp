#include "base/text.h"
#include "support/cli/shell_review.h"
#include "support/cli/shell_user.h"
#include "support/suite.h"

namespace jobgate::test {

/// What a job's other packets, its reviewers and its merge make of a packet.
class PacketHistoryTest : public QObject {
    Q_OBJECT

private slots:
    void verify_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("expected");
        QTest::addColumn<int>("status");
        const auto row = [](const char* name, const QString& script, const QString& expected, int status) {
            QTest::newRow(name) << script << expected << status;
        };
        const QString two = "echo 'required_approvals: 2' >>jobgate.yaml; good; ";
        row("no approval", two, "0 of 2 approvals", 1);
        row("one, twice", two + "approve fix ann; approve fix ann", "1 of 2 approvals", 1);
        row("two", two + "approve fix ann; approve fix bob", "2 of 2 approvals", 0);
        row("one person's two keys", two + "signer old Ann@corp.example; approve fix ann; approve fix old", "1 of 2",
            1);
        row("two names that a third key joins",
            two + "signer both ann@corp.example,bob@corp.example; approve fix ann; approve fix bob", "1 of 2", 1);
        row("two keys under one pattern",
            two + "signer c '*@corp.example'; signer d '*@corp.example'; approve fix c; approve fix d", "2 of 2", 0);
        row("a key that is no longer allowed", two + "approve fix ann; approve fix bob; sed -i /^bob/d signers",
            "1 of 2", 1);
        row("approvals of an earlier packet", two + "approve fix ann; approve fix bob; good", "0 of 2", 1);
        row("those copied into the new one",
            two + "approve fix ann; approve fix bob; good; cp -r evidence/fix/reviews evidence/fix-2",
            "is of another statement", 1);
        const QString team =
            "mkdir cards/web; git mv cards/fix.yaml cards/web; echo 'required_approvals: %1' >>jobgate.yaml;"
            "echo 'required_approvals: %2' >cards/web/jobgate.yaml; commit;"
            "jobgate packet run cards/web/fix.yaml --diff ~/fix.diff --remote-calls 1 -- true; approve fix ann";
        row("a team that asks for more", team.arg(1).arg(2), "1 of 2", 1);
        row("one that asks for fewer", team.arg(2).arg(0), "1 of 2", 1);
        row("a closed job, as of its own day",
            "good; printf 'notes: Later\\nclosed: 2026-01-01\\n' >>cards/fix.yaml; echo 'required_approvals: 2' "
            ">>jobgate.yaml",
            "attested", 0);

        const QString other = "change 'echo echo 2 2 >src/a.sh'; ";
        const QString dated = "sed -i 's/\"recorded\": \"[0-9]*/\"recorded\": \"%2/' evidence/%1/statement.json; ";
        row("a failure that is mended", "bad; good", "It supersedes `evidence/fix`, which failed.", 0);
        row("a failure that came last", "good; bad", "`evidence/fix`, which was not approved", 1);
        row("whatever the folders are called", "bad --out evidence/z; good --out evidence/a",
            "superseded  evidence/z  by evidence/a", 0);
        row("outside evidence/", "bad --out out/z; good --out out/a; NAMED=out", "superseded  out/z", 0);
        row("the latest alone", "bad; good; NAMED=evidence/fix-2", "It supersedes `evidence/fix`, which failed.", 0);
        row("an earlier one alone", "bad; good; NAMED=evidence/fix", "Superseded by `evidence/fix-2`.", 1);
        row("another job's failure",
            "bad; cp cards/fix.yaml cards/b.yaml; jobgate packet run cards/b.yaml --diff ~/fix.diff --remote-calls 1 "
            "-- true",
            "1 failed", 1);
        row("an altered copy", "good; cp -r evidence/fix evidence/copy; echo >>evidence/copy/change.diff", "1 failed",
            1);
        row("a damaged one", "good; good; echo { >evidence/fix/statement.json", "1 failed", 1);
        row("a date to come", "good; bad; " + dated.arg("fix", "2999"), "1 failed", 1);
        row("a secret", "run -- echo $TOKEN; good", "it holds a secret, so it keeps failing", 1);
        row("one in the files that were sent",
            "echo \"# $TOKEN\" >>t.sh; commit; sed -i \\$d t.sh;"
            "jobgate packet record cards/fix.yaml --base HEAD --diff ~/fix.diff -- true || true; commit; good",
            "which holds a secret", 1);

        const QString rejected = "good; commit; reject fix ann; commit; ";
        const QString stays = "has rejected the same diff in `evidence/fix`";
        row("another diff after a rejection", rejected + other + "good", "`evidence/fix`, which was rejected", 0);
        row("the same diff", rejected + "good; approve fix-2 bob", stays, 1);
        row("the same, named alone", rejected + "good; NAMED=evidence/fix-2", stays, 1);
        row("written otherwise", rejected + "sed -i '/^index/d; s/$/\\r/; 1i Take two' ~/fix.diff; good", stays, 1);
        row("on a file that has moved on",
            rejected + "seq 9 >>src/a.sh; commit; change 'sed -i s/echo.1/echo\\ 2/ src/a.sh'; good", stays, 1);
        row("the same line in another place",
            "change 'echo : >>src/a.sh';" + rejected + "change 'sed -i 1i: src/a.sh'; good", "which was rejected", 0);
        row("with its date moved back", rejected + "good; " + dated.arg("fix", "2001"), stays, 1);
        row("rejected last, and dated first",
            "good; approve fix ann; good; reject fix-2 ann; " + dated.arg("fix-2", "2001"),
            "the same diff in `evidence/fix-2`", 1);
        row("taken back there", rejected + "good; approve fix ann", "1 superseded", 0);
        row("taken back here", rejected + "good; approve fix-2 ann; good", "2 superseded", 0);
        row("and then rejected anew", rejected + "good; approve fix-2 ann; reject fix ann", stays, 1);

        const QString inHistory = ":evidence/fix`.";
        const QString deleted = rejected + "rm -r evidence/fix/reviews; ";
        row("a rejection that is deleted", deleted + "approve fix bob", inHistory, 1);
        row("and that committed", deleted + "commit; approve fix bob; commit", inHistory, 1);
        row("with its packet", rejected + "rm -r evidence; commit; good", inHistory, 1);
        row("or only its signature", rejected + "rm evidence/fix/reviews/*.sig; good", inHistory, 1);
        row("in a merge",
            "good; commit; git checkout -qb b; reject fix ann; commit; git checkout -q main; git merge -qs ours -m m b",
            inHistory, 1);
        row("outside evidence/ too",
            "good --out out/a; jobgate packet review out/a --key ~/ann --reject; commit; rm -r out/a/reviews; "
            "NAMED=out",
            ":out/a`.", 1);
        row("does not hold against another diff", rejected + "rm -r evidence; commit; " + other + "good", "attested",
            0);
        row("nor once its reviewer approves", deleted + "commit; approve fix ann", "complete", 0);
        row("nor if that was before", rejected + "approve fix ann; commit; rm -r evidence; commit; good", "attested",
            0);
        row("nor in a packet that was moved", rejected + "approve fix ann; mv evidence/fix evidence/b", "complete", 0);

        const QString cloned = "git clone -q . ../clone; cd ../clone; good; signer eve eve@corp.example; ";
        row("a key that the default branch lacks", cloned + "approve fix eve",
            "`eve@corp.example` is an allowed signer's here, but not in `origin/main`", 0);

        const QString move = "mkdir cards/api; mv cards/fix.yaml cards/api; ";
        const QString again = "jobgate packet run %1 --diff ~/fix.diff --remote-calls 1 -- true";
        const QString ticket = "echo 'ticket: A-1' >>cards/fix.yaml; ";
        row("a moved card", "good; " + move, "attested", 0);
        row("keeps its rejection", rejected + move + again.arg("cards/api/fix.yaml"), stays, 1);
        row("and is superseded", "bad; " + move + again.arg("cards/api/fix.yaml"), "1 superseded", 0);
        row("a renamed one, by its ticket",
            ticket + rejected + "mv cards/fix.yaml cards/b.yaml; " + again.arg("cards/b.yaml"), stays, 1);
        row("whose path another ticket has taken",
            ticket + "good; cp cards/fix.yaml cards/b.yaml; sed -i s/A-1/A-2/ cards/fix.yaml", "attested", 0);
        row("a closed one", "good; jobgate close cards/fix.yaml; " + move, "attested", 0);
        row("moved and changed", "good; " + move + "echo 'notes: Later' >>cards/api/fix.yaml",
            "`cards/api/fix.yaml` has changed", 1);
        row("moved under a stricter policy", "good; " + move + "echo 'sensitive_files: [a.sh]' >cards/api/jobgate.yaml",
            "Today the job is routed", 1);
        row("two cards that could be it", "good; " + move + "cp -r cards/api cards/web", "is gone", 1);

        const QString sprint = "git checkout -qb sprint; echo 1 >>%1; commit; good; commit; git checkout -q main;"
                               "git merge -q --squash sprint; %2 commit; git branch -qD sprint; %3"
                               "git clone -q file://$PWD ../clone; cd ../clone";
        row("a base that was squashed away", sprint.arg("notes", "", ""), "attested", 0);
        row("and the diff merged since", sprint.arg("t.sh", "", "git apply ~/fix.diff; commit; "), "attested", 0);
        row("whose diff adds a file",
            "card src/; commit; change 'echo 1 >src/b.sh'; " +
                sprint.arg("notes", "", "git apply ~/fix.diff; commit; "),
            "attested", 0);
        row("whose files no commit has", sprint.arg("t.sh", "echo 2 >>t.sh;", ""), "No other commit was found", 1);

        const QString merge = "; good; jobgate apply evidence/fix; git merge -q jobgate/fix";
        row("merged", "true" + merge, "attested", 0);
        row("merged, with a listed file gone", "change 'git rm -q src/a.sh'" + merge, "attested", 0);
        row("with a new binary file",
            "card 'src/a.sh, src/b.bin'; commit; change 'printf \"\\\\0\" >src/b.bin'" + merge, "attested", 0);
        row("with more files than may be sent",
            "card src/; echo 'max_files: 1' >>jobgate.yaml; commit; change 'echo 1 >src/b.sh'" + merge, "attested", 0);
        row("but not under a stricter policy", "true" + merge + "; echo 'sensitive_files: [a.sh]' >>jobgate.yaml",
            "stale", 1);
    }

    void verify()
    {
        QFETCH(const QString, script);
        QFETCH(const QString, expected);
        QFETCH(const int, status);
        const std::string said = ShellUser().prepare(
            concat(openReviewShop, "{ ", script.toStdString(),
                   "\n} >/dev/null 2>~/errors\nsay jobgate packet verify $NAMED --accept-attested"));
        VERIFY_CONTAINS(said, expected.toStdString());
        QVERIFY2(said.ends_with(concat("exit ", status)), said.c_str());
    }

    void saysWhereItCannotLookForRejections_data()
    {
        QTest::addColumn<QString>("clone");
        QTest::addColumn<QString>("deleted");
        QTest::addColumn<QString>("mend");
        const QString refetch = "git fetch --refetch --no-filter";
        QTest::newRow("shallow") << "--depth 1" << "*" << "git fetch --unshallow";
        QTest::newRow("without old files") << "--filter=blob:none" << "*" << refetch;
        QTest::newRow("without an old signature") << "--filter=blob:none" << "*.sig" << refetch;
        QTest::newRow("without old folders") << "--filter=tree:0" << "*" << refetch;
    }

    void saysWhereItCannotLookForRejections()
    {
        QFETCH(const QString, clone);
        QFETCH(const QString, deleted);
        QFETCH(const QString, mend);
        const std::string said = ShellUser().prepare(
            concat(openReviewShop, "good; reject fix ann; commit; rm evidence/fix/reviews/", deleted.toStdString(),
                   "; commit; git config uploadpack.allowFilter true; git clone -q ", clone.toStdString(),
                   " file://$PWD ../clone; cd ../clone; good; approve fix-2 bob\n"
                   "say jobgate packet verify evidence/fix-2; echo mended; ",
                   mend.toStdString(), " -q; say jobgate packet verify evidence/fix-2"));
        const std::string before = said.substr(0, said.find("mended"));
        const std::string after = said.substr(before.size());
        VERIFY_CONTAINS(before, "could not look for deleted rejections");
        VERIFY_CONTAINS(before, mend.toStdString());
        VERIFY_CONTAINS(before, "whether a rejection was deleted");
        VERIFY_CONTAINS(before, "exit 0");
        VERIFY_CONTAINS(after, "has rejected the same diff");
        QVERIFY2(!contains(after, "could not look"), said.c_str());
    }

    void statusSaysSoToo()
    {
        const std::string said = ShellUser().prepare(
            openReviewShop +
            "good; reject fix ann; commit; rm evidence/fix/reviews/*; commit\n"
            "git clone -q --depth 1 file://$PWD ../clone; cd ../clone; jobgate status 2>&1 >/dev/null\n"
            "git fetch -q --unshallow; echo mended; jobgate status 2>&1");
        const std::size_t mended = said.find("mended");
        VERIFY_CONTAINS(said.substr(0, mended), "could not look for deleted rejections, since this clone is shallow");
        VERIFY_CONTAINS(said.substr(mended), "Rejected by");
        QVERIFY2(!contains(said.substr(mended), "could not look"), said.c_str());
    }

    void aDeletedRejectionHoldsHoweverOldItIs()
    {
        const std::string said = ShellUser().prepare(
            openReviewShop + "good; reject fix ann; commit; git rm -rq evidence; commit; yearsPass\n"
                             "good; approve fix bob; say jobgate packet verify");
        VERIFY_CONTAINS(said, "has rejected the same diff");
        QVERIFY2(said.ends_with("exit 1"), said.c_str());
    }

    void aCloneThatHasAllReviewsNeedsNoWarning()
    {
        const std::string said = ShellUser().prepare(
            openReviewShop + "good; approve fix ann; commit; git config uploadpack.allowFilter true\n"
                             "for how in --filter=blob:none --depth=$(git rev-list --count HEAD); do\n"
                             "  git clone -q $how file://$PWD ../clone; (cd ../clone; jobgate packet verify)\n"
                             "  rm -rf ../clone\n"
                             "done");
        QVERIFY2(!contains(said, "deleted"), said.c_str());
    }

    void aKeyOfTheDefaultBranchNeedsNoNote()
    {
        const std::string said =
            ShellUser().prepare(concat(openReviewShop, "git clone -q . ../clone; cd ../clone; good; signer eve "
                                                       "eve@corp.example; approve fix ann; jobgate packet verify"));
        QVERIFY2(!contains(said, "origin/main"), said.c_str());
    }

    void onlyAJobIsClosed()
    {
        const std::string said = ShellUser().prepare(
            openReviewShop +
            "good; echo '{\"name\": \"x\"}' >package.json; echo 'goal: [' >cards/broken.yaml\n"
            "cp cards/fix.yaml src/loose.yaml; commit\n"
            "for file in package.json evidence/fix/card.yaml jobgate.yaml cards cards/broken.yaml; do\n"
            "  if jobgate close cards/fix.yaml $file || jobgate reopen $file; then exit 1; fi\n"
            "done 2>&1; jobgate close src/loose.yaml; git status --short");
        VERIFY_CONTAINS(said, "`evidence/fix/card.yaml` is not a card that");
        VERIFY_CONTAINS(said, "cards/broken.yaml:");
        QVERIFY2(said.ends_with("Closed src/loose.yaml, which has no packet.\n M src/loose.yaml"), said.c_str());
    }

    void everyFormatSaysWhatIsSuperseded()
    {
        const std::string said = ShellUser().prepare(
            openReviewShop + "echo 'required_approvals: 1' >>jobgate.yaml; bad; good; approve fix-2 ann\n"
                             "jobgate packet verify --format json | jq -c '.packets[] | [.path, .superseded_by, "
                             ".supersedes, .approvals, .required_approvals, .review]'\n"
                             "for format in junit markdown csv; do jobgate packet verify --format $format; done\n"
                             "jobgate packet verify --rerun --yes");
        VERIFY_CONTAINS(
            said, "[\"evidence/fix\",\"evidence/fix-2\",[],0,1,\"awaiting\"]\n"
                  "[\"evidence/fix-2\",null,[{\"path\":\"evidence/fix\",\"outcome\":\"failed\"}],1,1,\"approved\"]");
        VERIFY_CONTAINS(said, "failures=\"0\"");
        VERIFY_CONTAINS(said, "# Superseded");
        VERIFY_CONTAINS(said, "Superseded by `evidence/fix-2`.");
        QVERIFY(!contains(said, "evidence/fix runs"));
    }

    void requiredApprovalsInThePolicy()
    {
        const std::string said = ShellUser().prepare(
            openReviewShop + "jobgate policy set required_approvals 2; commit; mkdir cards/web\n"
                             "say jobgate policy set required_approvals 1 --team cards/web\n"
                             "echo 'required_approvals: 2' >cards/web/jobgate.yaml; say jobgate policy lint\n"
                             "jobgate policy set required_approvals 3 --team cards/web\n"
                             "jobgate policy show --team cards/web; rm -r cards/web\n"
                             "jobgate policy remove required_approvals; say jobgate policy diff\n"
                             "echo 'required_approvals: [two]' >>jobgate.yaml; say jobgate check");
        VERIFY_CONTAINS(said, "+ required_approvals: 2\n");
        VERIFY_CONTAINS(said, "a team cannot lower `required_approvals` below the 2 that it inherits");
        VERIFY_CONTAINS(said, "is not above the 2 that `required_approvals` inherits");
        VERIFY_CONTAINS(said, "Required approvals (required_approvals)\n    3  cards/web/jobgate.yaml:1");
        VERIFY_CONTAINS(said, "Widens: 1\n    Required approvals: 0 for everyone (lowered from 2 to 0)");
        VERIFY_CONTAINS(said, "`required_approvals` takes a single value");
    }
};

JOBGATE_TEST_SUITE(PacketHistoryTest)

} // namespace jobgate::test

#include "packet_history_test.moc"
