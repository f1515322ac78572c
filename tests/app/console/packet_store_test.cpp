#include "console/evidence/packet_store.h"
#include "starter/example.h"
#include "support/suite.h"
#include "support/temporary_folder.h"

#include <QSignalSpy>

#include <fstream>

namespace jobgate::console {

class PacketStoreTest : public QObject {
    Q_OBJECT

    static VerificationPtr outcomeOf(const PacketStore& store, const std::string& path)
    {
        const auto entry =
            std::ranges::find(store.entries(), path, [](const PacketEntry& one) { return one.packet->path; });
        return entry == store.entries().end() || store.isVerifying() ? nullptr : entry->verification;
    }

private slots:
    void verifiesAgainOnlyWhatAChangeTouches()
    {
        const test::TemporaryFolder folder;
        QVERIFY(writeExampleWithPackets(folder.path()));
        Workspace workspace;
        PacketStore store;
        store.setWorkspace(&workspace);
        workspace.open(QString::fromStdString(folder.path()));
        QVERIFY(QTest::qWaitFor([&] { return store.count() > 0 && !store.isVerifying(); }, 60000));
        const auto complete = std::ranges::find_if(store.entries(), [](const PacketEntry& entry) {
            return !entry.packet->isByHand() && !entry.verification->isStale() && !entry.jobPath().empty();
        });
        QVERIFY(complete != store.entries().end());
        const VerificationPtr first = complete->verification;
        const std::string& packet = first->packet.path;

        QSignalSpy checked(&workspace, &Workspace::snapshotChanged);
        folder.write("cards/other.yaml", "goal: Draw\ndata_class: synthetic\nside_effect: none\nfiles: []\n");
        QVERIFY(checked.wait());
        QTRY_VERIFY(!store.isVerifying());
        QCOMPARE(outcomeOf(store, packet), first);

        const std::string card = folder.read(first->jobPath);
        for (const bool isEdited : {true, false}) {
            folder.write(first->jobPath, isEdited ? card + "\nticket: OPS-1\n" : card);
            QTRY_VERIFY(outcomeOf(store, packet) && outcomeOf(store, packet)->isStale() == isEdited);
        }

        const VerificationPtr restored = outcomeOf(store, packet);
        workspace.checkAgain();
        QTRY_VERIFY(outcomeOf(store, packet) && outcomeOf(store, packet) != restored);

        QCOMPARE(outcomeOf(store, packet)->claim("integrity")->state, ClaimState::Verified);
        std::ofstream(folder.path() / packet / "route.json", std::ios::app) << '\n';
        QTRY_VERIFY(outcomeOf(store, packet) &&
                    outcomeOf(store, packet)->claim("integrity")->state == ClaimState::Contradicted);
    }
};

JOBGATE_TEST_SUITE(PacketStoreTest)

} // namespace jobgate::console

#include "packet_store_test.moc"
