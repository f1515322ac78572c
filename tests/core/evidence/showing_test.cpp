#include "evidence/format/parts.h"
#include "evidence/format/statement.h"
#include "report/packets/packet_page.h"
#include "starter/example.h"
#include "support/packet_shop.h"
#include "support/suite.h"

namespace jobgate::test {

class ShowingTest : public QObject {
    Q_OBJECT

private slots:
    /// Packets outlive releases, so this sample must never be edited to fit.
    void firstFormatAlwaysOpens()
    {
        const std::string text =
            *readFile(JOBGATE_SOURCE_DIR "/tests/core/evidence/statement-v1.json", maxDocumentBytes);
        const auto manifest = readStatement(text);
        QVERIFY(manifest);
        COMPARE_TEXT(manifest->jobId, "fix-date-bucketing");
        QVERIFY(manifest->venue == Venue::RemoteTextLocalRerun && isCommitHash(manifest->baseCommit));
        COMPARE_TEXT(manifest->answer("remote_calls"), "3");
        COMPARE_TEXT(manifest->subject(Part::Transcript)->residue, "password on line 14");
        COMPARE_TEXT(statementText(*manifest), text);
    }

    void partsAreMaskedAndPrintable()
    {
        const PacketShop shop;
        const Verification packet = shop.make(shop.request());
        QVERIFY(partsOf(packet).front().part == Part::Card);
        std::string longLine = "a";
        while (longLine.size() < PartText::maxLineBytes + 10)
            longLine += "é";
        shop.repository.write("evidence/job/test-output.log",
                              concat("\x1b[32mok\x1b[0m\tdone\r\n\n", PacketShop::token(), "\a\n", longLine));
        const auto text = readPart(packet, "test-output.log");
        QCOMPARE(text->lineCount(), 5U);
        COMPARE_TEXT(text->line(0), "ok  done");
        COMPARE_TEXT(text->line(2), "••••••••" + printable("\a"));
        COMPARE_TEXT(text->line(3) + text->line(4), longLine);
        QVERIFY(!readPart(packet, "../../signers"));
    }

    void pageShowsMarkupAsText()
    {
        const PacketShop shop;
        const std::string markup = "</pre><img src=x>";
        shop.repository.write("cards/job.yaml", concat(PacketShop::card, "id: '", markup, "'\n"));
        shop.repository.commit();
        PacketRequest request = shop.request(shop.diffOf(concat("echo '", markup, "' > '<img>'")));
        request.given.author = markup;
        request.given.command = {"echo", markup};
        request.files[Part::Transcript] = shop.file("chat.txt", std::string(5000, '\n') + markup);
        const Verification packet = shop.make(request);
        const std::string page = packetPage(packet);
        QVERIFY(!contains(page, "<img"));
        for (const char* part : {"&lt;/pre&gt;&lt;img src=x&gt;", "Outside the card", "3001 lines left out"})
            VERIFY_CONTAINS(page, part);
    }

    void pageCutsALongDiffAndSaysSo()
    {
        const PacketShop shop;
        const std::string page = packetPage(shop.make(shop.request(shop.diffOf("seq 50000 >src/new.sh"))));
        VERIFY_CONTAINS(page, "30002 lines left out");
        VERIFY_CONTAINS(page, "+50000 −0");
    }

    void exampleHasEveryStatusAndVenueAndNoKey()
    {
        const TemporaryFolder folder;
        QVERIFY(writeExampleWithPackets(folder.path()));
        const auto workspace = *EvidenceWorkspace::open({.currentFolder = folder.path()});
        Progress progress;
        std::vector<Packet> listed = listPackets(workspace->path(), workspace->root(), progress);
        std::string rows;
        for (const Verification& packet : verifyPackets(*workspace, listed, progress))
            rows += concat(packet.jobId, " ", nameOf(packet.status), " ", nameOf(*packet.venue), " ",
                           nameOf(packet.reviewState()), packet.isStale() ? " stale\n" : "\n");
        COMPARE_TEXT(rows, "audit-access-logs complete local_static awaiting\n"
                           "document-payout-api attested remote_text_local_rerun awaiting\n"
                           "extend-sample-orders complete free_remote_sketch approved\n"
                           "fix-date-bucketing failed remote_text_local_rerun rejected\n"
                           "fix-paging failed remote_text_local_rerun awaiting\n"
                           "fix-vat-rounding unfinished remote_text_local_rerun awaiting\n"
                           "migrate-ledger-staging complete owned_sandbox approved\n"
                           "translate-messages complete free_remote_sketch awaiting stale\n");
        COMPARE_TEXT(folder.git({"status", "--short", "--ignored"}), "");
        QVERIFY(!contains(folder.git({"log", "--all", "--patch"}), "PRIVATE KEY"));
        progress.cancelled = true;
        QVERIFY(verifyPackets(*workspace, std::move(listed), progress).empty());
    }
};

JOBGATE_TEST_SUITE(ShowingTest)

} // namespace jobgate::test

#include "showing_test.moc"
