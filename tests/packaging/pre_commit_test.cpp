#include "base/text.h"
#include "packaging/shop.h"
#include "support/cli/shell_user.h"
#include "support/suite.h"

namespace jobgate::test {

class PreCommitTest : public QObject {
    Q_OBJECT

private slots:
    void judgesWhatIsCommitted_data()
    {
        QTest::addColumn<QString>("edits");
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<bool>("committed");
        QTest::addColumn<QString>("shown");

        const char* refusal = "`cdn.example` is not an allowed host";
        QTest::newRow("a staged fault, mended but not staged")
            << "card more cdn.example; git add .; card more docs.example" << "" << false << refusal;
        QTest::newRow("a fault that is not staged")
            << "card more docs.example; git add .; card more cdn.example; card new cdn.example" << "" << true
            << "2 ready";
        QTest::newRow("a wider policy that is not staged")
            << "card more cdn.example; git add .; jobgate policy add allowed_hosts cdn.example" << "" << false
            << refusal;
        QTest::newRow("a staged secret in a listed file")
            << "echo password: $(echo not a real one | base64) >links.txt; git add .; echo >links.txt" << "" << false
            << "secret-in-file";
        const QString secret = "echo password: $(echo not a real one | base64)";
        QTest::newRow("a secret in a file of Git LFS")
            << "git lfs install; git lfs track links.txt;" + secret + " >links.txt; git add ." << "" << false
            << "secret-in-file";
        QTest::newRow("a secret outside a sparse checkout")
            << "mkdir far;" + secret +
                   " >far/a; sed -i 's|links.txt|far/a|' cards/links.yaml; commit;"
                   "git sparse-checkout set cards; echo more >links.txt; git add ."
            << "" << false << "secret-in-file";
        QTest::newRow("a secret in a submodule") << "git init -q ../lib; (cd ../lib;" + secret +
                                                        " >a; commit); git submodule -q add ../lib;"
                                                        "sed -i 's|links.txt|lib/a|' cards/links.yaml; git add ."
                                                 << "" << false << "secret-in-file";
        QTest::newRow("a linked folder of cards")
            << "card more cdn.example; mv cards jobs; ln -s jobs cards; git add ." << "" << false << refusal;
        QTest::newRow("--all") << "card links cdn.example" << "--all" << false << refusal;
        QTest::newRow("one path of several")
            << "card more cdn.example; git add .; echo more >links.txt" << "links.txt" << true << "1 ready";
        QTest::newRow("a cited file that is new")
            << "echo USER web >Dockerfile; sed -i 's/retries/user: web, &/' cards/links.yaml;"
               "echo 'citations: {user: repo:Dockerfile}' >>cards/links.yaml; git add ."
            << "" << true << "1 ready";
        QTest::newRow("more retries in a shallow clone")
            << "git clone -q --depth=1 file://$PWD ../shallow; cd ../shallow; card links docs.example 2" << "--all"
            << false << "retries-grew";
        QTest::newRow("a linked work tree")
            << "git worktree add -q ../linked; cd ../linked; card links cdn.example" << "--all" << false << refusal;
        QTest::newRow("the first commit") << "rm -rf .git; git init -q; git add ." << "" << true << "1 ready";
        QTest::newRow("no cards") << "git rm -rq cards" << "" << true << "delete mode";
        QTest::newRow("a team's policy and notes, but no card yet")
            << "git rm -rq cards; mkdir -p cards/web; echo 'max_retries: 0' >cards/web/jobgate.yaml;"
               "echo Soon >cards/README.md; git add ."
            << "" << true << "create mode";
        QTest::newRow("one card, whose name git quotes")
            << "card café cdn.example; git rm -q cards/links.yaml; git add ." << "" << false << refusal;
    }

    void judgesWhatIsCommitted()
    {
        QFETCH(const QString, edits);
        QFETCH(const QString, arguments);
        QFETCH(const bool, committed);
        QFETCH(const QString, shown);

        const ShellUser user;
        user.prepare(concat(openShop, edits.toStdString(), "; ln -s \"$PWD\" ~/here; mkdir ~/tmp"));
        const std::string state = "cd here; cat cards/* *.* 2>&1; ls -A . ~/tmp";
        const std::string before = user.run({"sh", "-c", state}).output;

        const auto reply = user.run(
            {"sh", "-c", concat("git -C here -c core.hooksPath=\"$HOOKS\" commit -m Change ", arguments.toStdString())},
            {{"HOOKS", JOBGATE_SOURCE_DIR "/packaging/ci"}, {"TMPDIR", user.home().path() / "tmp"}});
        QVERIFY2((reply.status == 0) == committed, reply.output.c_str());
        VERIFY_CONTAINS(reply.output, shown.toStdString());
        COMPARE_TEXT(user.run({"sh", "-c", state}).output, before);
    }
};

JOBGATE_TEST_SUITE(PreCommitTest)

} // namespace jobgate::test

#include "pre_commit_test.moc"
