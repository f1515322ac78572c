#include "base/text.h"
#include "support/cli/shell_shop.h"
#include "support/cli/shell_user.h"
#include "support/suite.h"

namespace jobgate::test {

/// What signatures and reviews count for, as keys come and go.
class ReviewsTest : public QObject {
    Q_OBJECT

private slots:
    void giveTheTrueAnswer_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("shown");
        const auto row = [](const char* name, const QString& script, int status, const char* shown) {
            QTest::newRow(name) << script << status << shown;
        };
        row("an approval", "review lead --approve", 0, "Approved by `lead@corp.example`, who did not rerun its test");
        row("one after a rerun", "review lead --approve --rerun --yes", 0, "who reran its test");
        row("none after a rerun that fails",
            "rm -r evidence; run -- test ! -e node_modules; mkdir node_modules;"
            "if review lead --approve --rerun --yes; then exit 9; fi",
            1, "Rerun here, the test failed");
        row("an approval whose key is gone", "review lead --approve; allow dev >signers", 1, "does not count");
        row("an approval beside a rejection", "allow new >>signers; review lead --reject; review new --approve", 1,
            "has rejected it");

        const QString rejected = "sign; review lead --reject;";
        const char* retired = "allow dev >signers; allow lead 'valid-before=\"20200101\"' >>signers;";
        row("a rejection whose key is gone", rejected + "allow dev >signers", 1, "has rejected it");
        row("how to lift that one",
            rejected +
                "echo lead@corp.example $(cat ~/new.pub) >signers; review new --approve 2>&1 | grep valid-before",
            1, "listed under their name again");
        row("one whose key has expired", rejected + retired + "true", 1, "`lead@corp.example` has rejected it");
        row("one that a new key lifts",
            rejected + retired + "echo lead@corp.example $(cat ~/new.pub) >>signers; review new --approve", 0,
            "complete");
        row("one that was lifted before", rejected + "review lead --approve;" + retired + "true", 0, "complete");
        row("one that another key under a pattern cannot lift",
            "for key in lead new; do echo \"*@review.example $(cat ~/$key.pub)\"; done >signers; review lead --reject; "
            "review new --approve",
            1, "has rejected it");

        row("an expired key", "sign; allow dev 'valid-before=\"20200101\"' >signers", 1,
            "has expired (line 1 of the allowed signers)");
        row("a key that is not valid yet", "sign; allow dev 'valid-after=\"20990101\"' >signers", 1,
            "is not valid yet");
        row("a key for git alone", "sign; allow dev 'namespaces=\"git\"' >signers", 1,
            "is not allowed in the namespace `jobgate`");
        row("a key on two lines",
            "sign; (echo 'git@corp.example namespaces=\"git\"' $(cat ~/dev.pub); allow dev) >signers", 0,
            "Signed by `dev@corp.example`");
        row("a key after a line that cannot be read",
            "sign; (echo 'a@corp.example ssh-ed25519 AAAA'; allow dev) >signers", 0, "complete");
        row("a file from Windows", "sign; (printf '\\357\\273\\277'; allow dev | sed 's/$/\\r/') >signers", 0,
            "complete");
        row("a key without a name", "sign; cp ~/dev.pub signers", 1,
            "line 1 of the allowed signers, but that does not start with");
        row("a name with a space", "sign; allow dev Smith >signers", 1, "neither the key nor an option");
        row("a key that is cut short", "sign; allow dev | cut -c1-70 >signers", 1,
            "line 1 of their file has a key that is cut short");
        row("the author's second key",
            "sign; echo dev@corp.example $(cat ~/new.pub) >>signers; if review new --approve; then exit 9; fi", 0,
            "this key is the author's");

        const QString authority = "echo \"*@corp.example cert-authority $(cat ~/new.pub)\" >signers; ssh-keygen -q -s "
                                  "~/new -I dev -n dev@corp.example";
        const char* byCertificate = " ~/dev.pub; jobgate packet sign evidence/fix --key ~/dev-cert.pub";
        row("a certificate", authority + byCertificate, 0, "Signed by `dev@corp.example`");
        row("one that has expired", authority + " -V 20200101:20200102" + byCertificate, 1, "has expired");
    }

    void giveTheTrueAnswer()
    {
        QFETCH(const QString, script);
        QFETCH(const int, status);
        QFETCH(const QString, shown);
        const ShellUser user;
        const auto reply = user.run(
            {"bash", "-ec",
             concat(openPacketShop, withKeys, script.toStdString(), "; echo Verifying; jobgate packet verify")});
        QVERIFY2(reply.status == status && contains(reply.output, "Verifying"), reply.output.c_str());
        VERIFY_CONTAINS(reply.output, shown.toStdString());
    }

    void lintNamesALineThatAllowsNobody()
    {
        const ShellUser user;
        const auto reply = user.run(
            {"bash", "-ec",
             concat(openPacketShop, withKeys, "jobgate policy lint; cat ~/new.pub >>signers; jobgate policy lint")});
        VERIFY_CONTAINS(reply.output, "No finding");
        VERIFY_CONTAINS(reply.output,
                        "signers:3:1: warning: This line does not start with the signer's name [bad-signer-line]");
        QCOMPARE(reply.status, 1);
    }

private:
    static constexpr std::string_view withKeys = R"sh(
        for key in dev lead new; do ssh-keygen -q -t ed25519 -N '' -f ~/$key; done
        allow() { echo "$1@corp.example" $2 $(cat ~/$1.pub); }
        sign() { jobgate packet sign evidence/fix --key ~/dev; }
        review() { jobgate packet review evidence/fix --key ~/"$@"; }
        (allow dev; allow lead) >signers
        echo 'allowed_signers: signers' >jobgate.yaml
        run -- sh t.sh >/dev/null 2>&1
    )sh";
};

JOBGATE_TEST_SUITE(ReviewsTest)

} // namespace jobgate::test

#include "reviews_test.moc"
