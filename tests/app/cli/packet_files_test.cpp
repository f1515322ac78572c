#include "base/text.h"
#include "support/cli/shell_shop.h"
#include "support/cli/shell_user.h"
#include "support/suite.h"

namespace jobgate::test {

/// A packet is judged on the files before and after, however git keeps them.
class PacketFilesTest : public QObject {
    Q_OBJECT

private slots:
    void honestPacketsPass_data()
    {
        QTest::addColumn<QString>("script");
        const auto row = [](const char* name, const QString& script) { QTest::newRow(name) << script; };
        const QString test = "; run -- sh t.sh";
        const QString bundle = "; jobgate bundle cards/fix.yaml --out ~/a; cp -r ~/a ~/b; sed -i s/1/2/ ~/b/*/a.sh";
        const QString viaBundle = bundle + "; (cd; diff -ru a b >fix.diff || true)";

        row("a bundle's diff", "true" + viaBundle + test);
        row("one by long paths", "true" + bundle + "; diff -ru ~/a ~/b >~/fix.diff || true" + test);
        row("one with converted line ends",
            "git config core.autocrlf true; rm src/a.sh; git checkout -q src" + viaBundle + test);
        row("one with both kinds of line end",
            "printf 'x\\r\\n' >dos; echo 'src/* eol=crlf' >.gitattributes; card 'src/a.sh, dos'; commit; rm src/a.sh;"
            "git checkout -q src" +
                bundle + "; sed -i s/x/y/ ~/b/dos; (cd; diff -ru a b >fix.diff || true)" + test);
        row("one through a linked folder", "ln -s src alias; card alias/a.sh; commit" + viaBundle + test);
        row("one through a linked file", "mkdir in; ln -s ../src/a.sh in; card in/a.sh; commit" + viaBundle + test);
        row("git's diff of a linked file", "ln -s src alias; card alias/a.sh; commit" + test);
        const QString lfs = "git lfs install; git lfs track src/a.sh; git add --renormalize .; commit";
        row("a bundle's diff of a file in Git LFS", lfs + viaBundle + test);
        row("git's diff of its pointer", lfs + "; change \"echo 'echo 2' >src/a.sh\"" + test);
        const QString lib = "git clone -q src/.. ../lib; git submodule -q add ../lib; ";
        row("a test that reads a submodule", lib + "card 'src/a.sh, lib/t.sh'; commit; run -- sh lib/t.sh");
        row("a change in a submodule", lib + "card lib/src/a.sh; commit; sed -i 's| \\([ab]\\)/| \\1/lib/|g' "
                                             "~/fix.diff; run -- sh -c 'cd lib; sh t.sh'");
        row("an uncommitted change in one",
            lib + "card 'src/a.sh, lib/t.sh'; commit; echo 'echo new' >lib/t.sh; run -- grep new lib/t.sh");
        row("a deletion and a new file",
            "card 'src/a.sh, src/b/c.sh'; commit; change 'mkdir src/b; echo 1 >src/b/c.sh; rm src/a.sh';"
            "run -- sh -c '[ ! -e src/a.sh ] && git ls-files | grep c.sh'");
        row("a sparse checkout",
            "mkdir far; echo 1 >far/x; commit; git sparse-checkout set src cards; run -- cat far/x");
        row("an ignored file that the test needs",
            "echo local.ini >.gitignore; card 'src/a.sh, local.ini'; commit; echo x >local.ini; run -- cat local.ini");
        row("a new file that git ignores", "card out.txt; commit; change 'echo 1 >out.txt'; echo out.txt >.gitignore; "
                                           "commit; echo 1 >out.txt; run -- cat out.txt");
        row("a weak literal in the change", "change 'echo echo 2 password=sunshine >src/a.sh'" + test);
        row("a change beside a table that is waived",
            "(echo name,email; seq 9 | sed 's/.*/Ana Vale,ana&@quillmail.net/'; seq 9; echo end) >rows; card rows; "
            "commit;"
            "jobgate policy add exceptions $(jobgate scan rows | sed -n 's/.*fingerprint: //p') --rule customer-records"
            " --card '*' --reason Invented; commit; change 'sed -i /ana[24]/s/Vale/Dale/ rows'; run -- true");
        row("a test that expects a failure", "run -- echo 1 failed");

        const auto plan = [](const char* keys) {
            return QString("printf 'working_directory: [., src]\\ntimezone: [UTC]\\n' >jobgate.yaml;"
                           "echo 'plan: {job_class: t, timezone: UTC, retries: 0, %1}' >>cards/fix.yaml; commit")
                .arg(keys);
        };
        row("the plan's test", plan("working_directory: ., argv: [sh, t.sh]") + test);
        row("the same, through a shell and with its variables",
            plan("working_directory: ., argv: [sh, t.sh], env: {CI: on}") + "; run -- sh -c 'env CI=on sh \"t.sh\"'");
        row("the same, in its folder",
            plan("working_directory: src, argv: [sh, a.sh]") + "; run -- sh -c 'cd ./src && sh a.sh'");

        const QString clone = "; commit; git -c core.autocrlf=true clone -q . ../clone; cd ../clone;"
                              "git config core.autocrlf false";
        row("an evidence folder that was there",
            "mkdir evidence; echo raw >evidence/raw.log; printf '*.log\\n*.diff\\n*.txt\\n' >.gitignore; run "
            "--transcript t.sh -- sh t.sh" +
                clone + "; [ ! -e evidence/raw.log ]");
    }

    void honestPacketsPass()
    {
        QFETCH(const QString, script);
        const ShellUser user;
        const auto reply = user.run(
            {"bash", "-ec", concat(openPacketShop, script.toStdString(), "; jobgate packet verify --rerun --yes")});
        QVERIFY2(reply.status == 0, reply.output.c_str());
    }

    void anUnconfinedTestEndsWhenJobgateIsKilled()
    {
        const ShellUser user;
        VERIFY_CONTAINS(user.prepare(openPacketShop + R"sh(
            jobgate packet run cards/fix.yaml --diff ~/fix.diff --remote-calls 1 --unconfined -- \
                sh -c 'trap "" TERM; exec 9>~/lock; flock 9; sleep 300 & touch ~/started; wait' &
            until [ -e ~/started ]; do sleep 0.05; done
            kill -KILL $!
            flock --wait 60 ~/lock echo free)sh"),
                        "free");
    }

    void aRootBelowTheTopTakesABundlesDiff()
    {
        const ShellUser user;
        user.prepare(openPacketShop +
                     "mkdir ws; git mv cards src t.sh jobgate.yaml ws; commit; cd ws; run --root . -- sh t.sh;"
                     "jobgate packet verify --root . --rerun --yes");
    }

    void badPacketsDoNot_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("shown");
        const auto row = [](const char* name, const QString& script, const char* shown) {
            QTest::newRow(name) << script << shown;
        };
        const QString added = "card new; commit; change 'printf -- \"%1\" $SECRET >new'; run -- cat new";
        for (const char* form : {"- name: DB_PASSWORD\\n  value: %s\\n", "api_key: >-\\n  %s\\n", "\\0password=%s\\n"})
            row(form, added.arg(form), "held sensitive data");
        row("a pattern tied to a line's ends",
            "echo \"secret_patterns: ['^X[0-9A-Za-z]{20}$']\" >jobgate.yaml;" + added.arg("X%s\\n"),
            "held sensitive data");
        row("text in a binary patch", "echo 'new binary' >.gitattributes;" + added.arg("password=%s\\n"),
            "held sensitive data");
        row("UTF-16", "card new; commit; change 'echo password=$SECRET | iconv -t utf-16 >new'; run -- true",
            "held sensitive data");
        row("a name outside the hunk",
            "printf 'password: >-\\n' >new; commit; card new; commit; echo \"  $SECRET\" >>new; git diff -U1 "
            ">~/fix.diff;"
            "git checkout -q new; run -- cat new",
            "held sensitive data");
        row("a secret that a later commit removes",
            "card new; commit; echo 1 >new; echo password=$SECRET >>new; commit; echo 1 >new; commit; git format-patch "
            "-2 --stdout >~/fix.diff;"
            "git reset -q --hard HEAD~2; run -- true",
            "held sensitive data");
        row("one in a diff that does not apply",
            "card new; commit; change 'printf \"api_key: >-\\n  $SECRET\\n\" >new'; echo 1 >new; commit; run -- true",
            "held sensitive data");
        row("one in the reply around it", "echo Use password=$SECRET >>~/fix.diff; run -- true", "held sensitive data");
        const QString cleaned = "echo password=$SECRET >>t.sh; commit; sed -i 2d t.sh;";
        row("one at the base", cleaned + "commit; run --base HEAD~ -- cat t.sh", "At the base, the card's files held");
        row("one that is removed but still committed", cleaned + "run -- true",
            "`uncommitted.diff` held sensitive data");
        row("one at the base, in Git LFS",
            "git lfs install; git lfs track t.sh;" + cleaned + "commit; run --base HEAD~ -- true",
            "At the base, the card's files held");
        row("a base whose LFS content is gone",
            "git lfs install; git lfs track t.sh;" + cleaned +
                "commit; rm -r .git/lfs; jobgate packet record cards/fix.yaml --base HEAD~ || true",
            "only a Git LFS pointer");
        row("an archive at the base",
            "gzip <t.sh | head -c -4 >new; commit; card 'src/a.sh, new'; echo 1 >new; commit; run --base HEAD~ -- true",
            "it is cut short");

        row("a bundle's diff whose LFS base is not fetched",
            "git lfs install; git lfs track src/a.sh; git add --renormalize .; commit; run -- true;"
            "echo 'echo 2' >src/a.sh; commit; rm -r .git/lfs",
            "unfinished  evidence/fix");
        row("a rerun without the ignored file that it needs",
            "echo local.ini >.gitignore; card 'src/a.sh, local.ini'; commit; echo x >local.ini; run -- cat local.ini;"
            "rm local.ini",
            "it lacked `local.ini`");
        const QString ignored =
            "echo local.ini >.gitignore; echo $SECRET >local.ini; printf -- \"--- a/local.ini\\n+++ b/local.ini\\n"
            "@@ -1 +1,2 @@\\n $SECRET\\n+more\\n\" >~/fix.diff;";
        row("a change to an ignored file", ignored + "card local.ini; commit; run -- true", "which git ignores");
        row("the same, off the card", ignored + "run -- true", "`local.ini`");
        row("a test outside the sparse cone, under an exception",
            "mkdir far; echo 'exit 1' >far/t.sh; card 'src/a.sh, far/t.sh';"
            "jobgate policy add exceptions far/t.sh --rule unscannable-file --card '*' --reason Sparse; commit;"
            "git sparse-checkout set src cards; run -- sh -c '[ ! -e far/t.sh ] || sh far/t.sh'",
            "The test failed");

        const QString plan = "printf 'working_directory: [., src]\\ntimezone: [UTC]\\n' >jobgate.yaml;"
                             "echo 'plan: {job_class: t, timezone: UTC, retries: 0, working_directory: %1, argv: [sh, "
                             "t.sh]}' >>cards/fix.yaml; commit;";
        row("another test than the plan's", plan.arg(".") + "run -- true",
            "is tested by `sh t.sh`, but the packet ran `true`");
        row("the plan's, made to pass", plan.arg(".") + "run -- sh -c 'sh t.sh || true'", "is tested by `sh t.sh`");
        row("the plan's, in another folder", plan.arg("src") + "run -- sh -c 'cd ..; sh t.sh'",
            "is tested by `sh -c 'cd src && sh t.sh'`");

        const QString record =
            "printf '%1' >~/log; jobgate packet record cards/fix.yaml --diff ~/fix.diff --remote-calls 1"
            " --exit-status 0 --test-output ~/log -- true || true";
        for (const char* log :
             {"=== 1 failed, 3 passed in 0.1s ===\\n", "Tests:  1 failed, 2 passed, 3 total\\nTime: 1 s\\n",
              "  4 passing\\n  1 failing\\n\\n  1) a:\\n  at b.js\\n", "ok  \\ta\\nFAIL\\tb\\t0.1s\\nFAIL\\n",
              "# pass 2\\n# fail 1\\n# todo 0\\n", "test result: FAILED. 1 passed; 1 failed\\n",
              "[INFO] BUILD FAILURE\\n[INFO] Total time: 1 s\\n", "5 examples, 1 failure\\n"})
            row(log, record.arg(log), "ends with a failure");

        const QString breach = "printf 'host_class: free_inference\\nallowed_tools: [read_file]\\noutput_sink: "
                               "local_drafts/\\nsla: none\\nhuman_merge: required\\n"
                               "max_wall_clock_s: 600\\nmax_tool_calls: 9\\nassumption_policy: "
                               "refuse_if_unspecified\\n' >>cards/fix.yaml; commit;"
                               "git worktree add -q ../tree; breach() { echo '{\"tool_name\": \"Bash\", "
                               "\"tool_input\": {\"command\": \"ls\"}}' |"
                               "jobgate guard hook --agent claude --card cards/fix.yaml || true; };";
        row("a breach in the main work tree", breach + "breach; cd ../tree; run -- true", "The guard ended the run");
        row("a breach in one that is gone", breach + "(cd ../tree; breach); git worktree remove ../tree; run -- true",
            "The guard ended the run");
    }

    void badPacketsDoNot()
    {
        QFETCH(const QString, script);
        QFETCH(const QString, shown);
        const ShellUser user;
        const auto reply = user.run({"bash", "-ec", concat(openPacketShop, script.toStdString(), R"sh(
            jobgate packet export evidence/fix --out ~/page.html || true
            ! grep -r "$SECRET" evidence ~/page.html || echo LEAKED
            ! jobgate packet verify --rerun --yes --accept-attested)sh")});
        QVERIFY2(reply.status == 0 && !contains(reply.output, "LEAKED") && !contains(reply.output, "bm90IGEgcmVh"),
                 reply.output.c_str());
        VERIFY_CONTAINS(reply.output, shown.toStdString());
    }

    void aBinaryPatchWithResidueIsNotStored()
    {
        const ShellUser user;
        const std::string diff = user.prepare(
            openPacketShop +
            "echo 'new binary' >.gitattributes; card new; commit;"
            "change 'echo password=$SECRET >new'; run -- true >/dev/null 2>&1; cat evidence/fix/change.diff");
        VERIFY_CONTAINS(diff, "literal 30\n••••••••\n\nliteral 0\n••••••••");
    }

    void anIgnoredFileStaysOutOfGit()
    {
        const ShellUser user;
        const std::string output = user.prepare(
            openPacketShop +
            "echo local.ini >.gitignore; card 'src/a.sh, local.ini'; commit; echo sunshine >local.ini; run -- sh t.sh;"
            "commit; if git grep sunshine; then exit 1; fi;"
            "git clone -q . ../clone; cd ../clone; jobgate packet verify --rerun --yes");
        VERIFY_CONTAINS(output, "git does not have `local.ini`, which is not here as it was");
    }

    void anExceptionThatIsGoneMakesAPacketStale()
    {
        const ShellUser user;
        const std::string output =
            user.prepare(openPacketShop +
                         "echo \"# password=$SECRET\" >>t.sh; jobgate policy add exceptions $(jobgate scan t.sh | sed "
                         "-n 's/.*fingerprint: //p')"
                         " --rule secret-in-file --card '*' --reason Invented; commit; run -- sh t.sh; sed -i 2d t.sh;"
                         "echo {} >jobgate.yaml; ! jobgate packet verify --rerun --yes");
        VERIFY_CONTAINS(output, "complete    evidence/fix  remote_text_local_rerun  stale");
    }

    void saysWhenGitWouldDropAFile()
    {
        const ShellUser user;
        VERIFY_CONTAINS(user.prepare(openPacketShop + "echo '*.log' >.gitignore; run --out kept/fix -- sh t.sh"),
                        "Git ignores the packet's `commands.log`");
    }
};

JOBGATE_TEST_SUITE(PacketFilesTest)

} // namespace jobgate::test

#include "packet_files_test.moc"
