import QtQuick
import Jobgate.Test

ExampleCase {
    function test_theBoardSaysWhenASparseCheckoutHidesThePackets(): void {
        Example.run("git add evidence; git -c user.name=Test -c user.email=test@corp.example commit -q --allow-empty -m Packets; git sparse-checkout set --no-cone '/*' '!/evidence/'");
        openOn("board");
        see("No packet can be verified");
        see(/is sparse/);
    }

    function test_aFailedPacketShowsItsCause(): void {
        open({});
        see("8 packets");
        choose("fix-paging");
        see("The diff changes web/src/basket.js, which the card does not let it change.");
        see("Signed by web-dev@corp.example, an allowed signer");
        see("Diff stays within the card's files: Contradicted");
        see(/^Verified means Jobgate recomputed it/);
        see('Added line 9:   if (lines.length === 0) return "<p>Your basket is empty.</p>";');
        see("web/src/paging.js");
        click("web/src/basket.js, outside the card");
        see("web/src/basket.js, outside the card, folded");
        gone(/^Added line 9/);
        click("Card: Verified");
        mouseDoubleClickSequence(see("Line 3: ticket: WEB-209"));
        compare(Fixture.clipboard(), "ticket: WEB-209");
        click("Copy the command");
        compare(Fixture.clipboard(), `cd ${folder} && jobgate packet verify evidence/fix-paging`);
        verify(!see("Approve").enabled);
        see("A failed packet cannot be approved");
        click("Rerun here…");
        see(/^This packet cannot be rerun. The diff changes/);
        verify(!find("Run this command"));
    }

    function test_everyTabOfEveryPacketByKeyboardAtTheSmallestSize(): void {
        open({
                "launchTheme": "dark",
                "width": 1024,
                "height": 680
            });
        keyClick(Qt.Key_Home);
        for (let row = 0; row < 8; ++row) {
            compare(evidence.packets.currentRow, row);
            const seen = new Set();
            while (!seen.has(evidence.parts.tab)) {
                seen.add(evidence.parts.tab);
                tryVerify(() => evidence.parts.count > 1);
                type("]");
            }
            compare(seen.size, evidence.parts.tabs.length);
            verify(seen.has("card") && seen.has("policy"));
            type("j");
        }
        evidence.packets.showPacket("evidence/document-payout-api");
        click("What verified and attested mean");
        see(/^Verified means/);
        see("Test output tab");
        evidence.packets.showPacket("evidence/migrate-ledger-staging");
        click("More tabs");
        click("Route");
        see("route.json");
        keyClick(Qt.Key_Escape);
        keyClick(Qt.Key_Return);
        focuses("Claims");
        keyClick(Qt.Key_Return);
        focuses("Contents of the tab");
        tryVerify(() => evidence.parts.count > 1);
        type("j");
        compare(evidence.parts.currentRow, 1);
        keyClick(Qt.Key_C, Qt.ControlModifier);
        compare(Fixture.clipboard(), "{");
    }

    function test_searchAndFilters(): void {
        open({});
        click("Status");
        click("Stale");
        see("1 of 8 packets");
        shows("translate-messages");
        see(/translate-messages.yaml has changed since/);
        click("Review");
        click("Rejected");
        see("No packet matches");
        click("Clear filters");
        click("Venue");
        click("Owned sandbox");
        shows("migrate-ledger-staging");
        see(/^by lead@corp.example: “The rollback drops/);
        keyClick(Qt.Key_Escape);
        type("/web-dev basket");
        see("1 of 8 packets");
        shows("fix-paging");
    }

    function test_followsTheDiskAndKeepsTheSelection(): void {
        open({});
        choose("extend-sample-orders");
        click("Test output tab");
        // The listing that shows the new packet has also seen the empty folder.
        Example.run("mkdir evidence/broken && cp -r evidence/fix-paging evidence/copy");
        see("9 packets");
        Example.run("rm -r evidence/copy");
        see("8 packets");
        Example.run("echo '{' > evidence/broken/statement.json");
        see("broken: Failed");
        see("9 packets");
        shows("extend-sample-orders");
        Example.run("echo afterthought >> evidence/extend-sample-orders/test-output.log");
        see("extend-sample-orders: Failed");
        see(/^Line \d+: afterthought/);
        Example.run("echo 'notes: Later' >> cards/data/audit-access-logs.yaml");
        see("audit-access-logs: Complete, stale");
        choose("broken");
        see("1 claim");
        verify(!see("Reject").enabled);
        Example.run("rm -r evidence");
        see("No evidence packets yet");
        Example.run("git checkout -q evidence");
        see("8 packets");
    }

    function test_aFolderWithoutPacketsSaysHowToMakeOne(): void {
        Example.run("rm -r evidence");
        open({});
        click("Copy this command");
        verify(Fixture.clipboard().startsWith("jobgate packet run "));
        see(`cd ${folder} && jobgate packet verify evidence`);
    }

    function test_aHandMadePacket(): void {
        Example.run(`mkdir by-hand
            cp cards/payments/document-payout-api.yaml by-hand/card.yaml
            cp evidence/document-payout-api/change.diff by-hand/sketch.diff
            printf 'venue=remote_text_local_rerun\\nremote_calls=1\\nexit_status=\\n' > by-hand/packet.txt
            rm -r evidence/*
            mv by-hand evidence`);
        open({});
        see(/: Unfinished$/);
        see("Test exit status: Missing");
        see("Added line 1: # Payouts");
        see(/^A hand-made packet has no statement to review/);
    }

    function test_aSecretAddedToAPacketIsMasked(): void {
        Example.run(`echo 'token = ${Fixture.secret()}' > evidence/extend-sample-orders/test-output.log`);
        open({});
        choose("extend-sample-orders");
        click("Test output tab");
        see(/^Line 1: token = /);
        verify(!search(app.contentItem.parent, spoken => spoken.includes(Fixture.secret())));
    }

    function test_longFilesMakeOnlyTheRowsInView(): void {
        Example.run(`seq 700000 > output.log
            seq 20000 > docs/payouts.md
            git add -N docs/payouts.md
            git diff docs > made.diff
            git rm -qf docs/payouts.md`);
        record("true", "");
        open({});
        choose("document-payout-api");
        click("Added line 1: 1");
        keyClick(Qt.Key_End);
        see("Added line 20000: 20000");
        verify(see("Contents of the tab").contentItem.children.length < 200);
        click("Test output tab");
        click("Line 700000: 700000");
        keyClick(Qt.Key_Home);
        see("Lines 1 to 500000");
        keyClick(Qt.Key_Return);
        see("Line 1: 1");
        keyClick(Qt.Key_End);
        see("Line 500000: 500000");
    }

    function test_manyPacketsAreListedBeforeTheyAreVerified(): void {
        Example.run("for i in $(seq 992); do cp -rl evidence/extend-sample-orders evidence/copy-$i; done");
        launchOn("evidence");
        see("1000 packets");
        click("Venue");
        wait(30);
        const entry = see("Owned sandbox");
        mousePress(entry);
        const before = evidence.store.verified;
        tryVerify(() => evidence.store.verified > before + 1, 60000);
        mouseRelease(entry);
        see("1 of 1000 packets");
        shows("migrate-ledger-staging");
        keyClick(Qt.Key_Escape);
        click("Cancel verifying");
        const verified = evidence.store.verified;
        verify(verified < 1000);
        keyClick(Qt.Key_End);
        tryCompare(evidence.store, "verified", verified + 1, 60000);
        tryVerify(() => evidence.isVerified);
        click("Verify the rest");
        tryVerify(() => evidence.store.verified > verified + 1, 60000);
    }

    function test_aRunShowsWhatLeft(): void {
        Example.run("jobgate trust --yes && jobgate run cards/web/add-aria-labels.yaml");
        open({});
        choose("add-aria-labels");
        click("What left tab");
        see("Stayed: No network");
        see("Stayed: web/replay.diff");
    }

    function test_jobsAndPacketsLinkToEachOther(): void {
        open({});
        choose("fix-paging");
        click("Show the job");
        compare(app.currentScreen, "board");
        inspects("fix-paging");
        keyClick(Qt.Key_5, Qt.ControlModifier);
        type("/ledger");
        shows("migrate-ledger-staging");
        click("Board");
        click("evidence/fix-paging");
        compare(app.currentScreen, "evidence");
        shows("fix-paging");
    }

    name: "Evidence"
}
