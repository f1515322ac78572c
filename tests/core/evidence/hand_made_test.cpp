#include "support/packet_shop.h"
#include "support/suite.h"
#include "system/process.h"

namespace jobgate::test {

class HandMadeTest : public QObject {
    Q_OBJECT

private slots:
    void asPeopleWriteThem_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* script, const char* expected) {
            QTest::newRow(name) << script << expected;
        };
        row("honest", "", "attested: ");
        row("other names",
            "mv card.json parser.yml; mv packet.txt NOTES.md; mv sketch.diff fix.patch; "
            "mkdir logs; mv commands.log logs/shell.txt; mv pytest.log logs/out.log",
            "attested: ");
        row("with the route", R"(echo '{"venue": "remote_text_local_rerun", "remote_may_effect": false}' > v.json)",
            "attested: ");
        row("saved on Windows",
            R"((printf '\377\376'; sed 's/$/\r/' packet.txt | iconv -t UTF-16LE) > a; mv a packet.txt)", "attested: ");
        row("loosely typed",
            R"(sed -i 's/=\(.*\)/ = "\1"  # mine/; s/push_attempted/Push Attempted/; s/no/No/' packet.txt)",
            "attested: ");
        row("with colons", "sed -i 's/=/: /; s/^/- /' packet.txt", "attested: ");
        row("one log", "(echo '$ sh test.sh'; cat pytest.log) > run.log; rm pytest.log commands.log", "attested: ");
        row("file manager", "printf '\\0' > .DS_Store", "attested: ");
        row("names for a count", "sed -i 's,changed=1,changed=src/page.sh,' packet.txt", "attested: ");
        row("applied already", "cd ../..; git apply evidence/job/sketch.diff", "attested: ");
        row("push only mentioned", "echo 'git log --grep push # no git push' >> commands.log", "attested: ");
        row("blank exit", "sed -i 's/exit=0/exit=/' packet.txt", "unfinished: The test's exit status was left blank");
        row("placeholder", "sed -i 's/exit=0/exit=TBD/' packet.txt",
            "unfinished: The test's exit status was left blank");
        row("a word for a status", "sed -i 's/exit=0/exit=green/' packet.txt",
            "unfinished: The test's exit status, `green`");
        row("the remote's status", "sed -i 's/local_pytest/remote_pytest/' packet.txt", "unfinished: The test's exit");
        row("blank count", "sed -i 's/changed=1/changed=/' packet.txt", "unfinished: The number of files changed");
        row("only a transcript", "mv pytest.log remote-transcript.txt", "unfinished: The packet holds no test output");
        row("no card", "rm card.json", "unfinished: The packet holds no card");
        row("screenshot", "printf '\\211PNG' > run.png", "unfinished: `run.png` cannot be scanned");
        row("unknown base", "echo base=0123456789 >> packet.txt", "unfinished: The base cannot be looked at");
        row("wrong count", "sed -i 's/changed=1/changed=2/' packet.txt",
            "failed: 2 changed files recorded, 1 in the diff");
        row("failed test", "sed -i 's/exit=0/exit=1/' packet.txt", "failed: The test failed");
        row("log disagrees", "echo '== 1 failed, 2 passed in 0.1s ==' >> pytest.log", "failed: The author recorded 0");
        row("pushed", "sed -i 's/=no/=yes/' packet.txt", "failed: The author reports that a push");
        row("push in the log", "echo 'cd . && env A=1 git -C . push origin' >> commands.log",
            "failed: The command log shows");
        row("wrong venue", "sed -i 's/remote_text_local_rerun/free_remote_sketch/' packet.txt",
            "failed: The packet says");
        row("restricted card", "sed -i 's/public_repo/restricted/' card.json", "failed: The packet says");
        row("two answers", "echo local_pytest_exit=1 >> packet.txt", "failed: `packet.txt` gives two answers");
        row("another step passed, the test is blank",
            "sed -i 's/exit=0/exit=/' packet.txt; echo lint_exit=0 >> packet.txt",
            "unfinished: The test's exit status was left blank");
        row("another step failed", "echo lint_exit=3 >> packet.txt", "failed: The test failed with exit status 3");
        row("the scan found nothing", "echo rg_exit=1 >> packet.txt", "attested: ");
        row("only the router's status", "sed -i s/local_pytest/route/ packet.txt", "unfinished: The test's exit");
        row("sent the card's files", "echo 'files_sent=./src/page.sh src/new.sh' >> packet.txt", "attested: ");
        row("sent, in words", "echo 'files_sent=only those listed.' >> packet.txt", "attested: ");
        row("sent another file", "echo files_sent=src/page.sh,.env >> packet.txt", "failed: The author sent `.env`");
        row("sent too many", "echo files_sent=3 >> packet.txt", "failed: The author sent 3");
        row("no form yet", R"(rm packet.txt; echo '{"venue": "remote_text_local_rerun"}' > v.json)", "unfinished: ");
        row("damaged card", "echo '{' > card.json", "failed: The card is invalid");
        row("a long session quotes the card", R"((echo '{"data_class": ['; seq -s, 30000; echo ']}') > session.json)",
            "attested: ");
        row("secret in colour", R"(printf '\033[34mpassword\033[0m=\033[32m"%s"\n' ${TOKEN#*_} > chat.txt)",
            "failed: `chat.txt` holds sensitive data");
        row("two diffs", "cp sketch.diff more.diff", "failed: The packet holds two diffs");
        row("secret", "echo $TOKEN > chat.txt", "failed: `chat.txt` holds sensitive data");
        row("on this machine",
            "sed -i 's/public_repo/restricted/' card.json; rm *.diff *.log; "
            "printf 'venue=local_static\\nscan_match_count=3\\nremote_calls=0' > packet.txt",
            "attested: ");
        row("on a sandbox",
            R"(sed -i 's/"local_write"/"external_effect", "owned_sandbox": true/' card.json; rm *.log; )"
            "echo 'DROP TABLE t;' > rollback.sql; printf 'venue=owned_sandbox\\nsandbox_host=staging\\n"
            "actor=dba\\ntransaction_outcome=COMMIT' > packet.txt",
            "attested: ");
    }

    void asPeopleWriteThem()
    {
        QFETCH(const QString, script);
        QFETCH(const QString, expected);
        const PacketShop shop;
        const auto folder = writeByHand(shop);
        QVERIFY(
            runProcess({{"sh", "-ec", script.toStdString()}, folder, {{"TOKEN", PacketShop::token()}}})->succeeded());
        shop.repository.commit();
        const std::vector<Packet> packets = listPackets(shop.repository.path(), shop.repository.path(), Progress());
        QCOMPARE(packets.size(), 1U);
        VERIFY_CONTAINS(outcomeOf(verifyPacket(*shop.workspace(), packets[0])), expected.toStdString());
    }

    void isStaleOnlyIfItsCardSaysSomethingElse()
    {
        const PacketShop shop;
        writeByHand(shop);
        COMPARE_TEXT(shop.verify().jobPath, "cards/job.yaml");
        COMPARE_TEXT(shop.verify().staleReason, "");
        shop.repository.write("cards/job.yaml", concat(PacketShop::card, "keep_local: true\n"));
        COMPARE_TEXT(shop.verify().staleReason, "`cards/job.yaml` has changed since");
    }

    void rerunsOnlyTheCommandThatWasShown()
    {
        const PacketShop shop;
        writeByHand(shop);
        const std::string form = shop.repository.read("evidence/job/packet.txt");
        COMPARE_TEXT(shop.verify().canRerun.error().message, "It records no test command");
        shop.repository.write("evidence/job/packet.txt", form + "command=sh test.sh\n");
        const Verification shown = shop.verify();
        VERIFY_CONTAINS(outcomeOf(shop.rerun()), "complete: ");
        shop.repository.write("evidence/job/packet.txt", form + "command=true\n");
        VERIFY_CONTAINS(rerunPacket(*shop.workspace(), shown, {}, Progress()).error().message,
                        "changed since it was shown");
    }

    void signingTakesTheHashes()
    {
        const PacketShop shop;
        writeByHand(shop);
        QVERIFY(shop.sign("author").passes(false));
        shop.repository.write("evidence/job/pytest.log", "4 pages\n");
        COMPARE_TEXT(outcomeOf(shop.verify()), "failed: `pytest.log` has been altered.");
    }

private:
    static std::filesystem::path writeByHand(const PacketShop& shop)
    {
        shop.repository.write("evidence/README.md", "Fill in:\n\nvenue=\nremote_calls=\n");
        shop.repository.write("evidence/job/card.json", R"({"goal": "Fix paging", "data_class": "public_repo",
            "side_effect": "local_write", "files": ["src/page.sh", "src/new.sh"]})");
        shop.repository.write("evidence/job/packet.txt", "venue=remote_text_local_rerun\nremote_calls=1\n"
                                                         "local_pytest_exit=0\nfiles_changed=1\npush_attempted=no\n");
        shop.repository.write("evidence/job/sketch.diff", PacketShop::fix);
        shop.repository.write("evidence/job/commands.log", "git apply --check sketch.diff\nsh test.sh\n");
        shop.repository.write("evidence/job/pytest.log", "3 pages\n");
        return shop.repository.path() / "evidence/job";
    }
};

JOBGATE_TEST_SUITE(HandMadeTest)

} // namespace jobgate::test

#include "hand_made_test.moc"
