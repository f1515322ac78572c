import QtQuick
import Jobgate.Test

ExampleCase {
    function chooseKey(name: string): void {
        click("Choose your key");
        click(name);
    }

    function test_aFailedRerunCannotBeApproved(): void {
        record("sh -c 'seq 30000; exit 3'", "");
        open({});
        choose("document-payout-api");
        verify(see("Approve").enabled);
        click("Rerun here…");
        click("Run this command");
        see("Line 30000: 30000");
        click("Done");
        see("Rerun here, the test failed with exit status 3.");
        verify(!see("Approve").enabled);
        chooseKey("reviewer");
        click("Reject");
        see("by reviewer@corp.example");
        see("document-payout-api: Failed");
    }

    function test_approvingNeedsAnAllowedKey(): void {
        open({});
        choose("document-payout-api");
        click("Comment");
        type("Reads well");
        choose("fix-paging");
        compare(see("Comment").text, "");
        choose("document-payout-api");
        click("Approve");
        click("stranger");
        see(/^This key is not an allowed signer's/);
        click("Use another key…");
        click("reviewer");
        see("Approved document-payout-api as reviewer@corp.example");
        const toast = findChild(app, "toast");
        verify(toast.mapToItem(null, 0, toast.height).y < see("Comment").mapToItem(null, 0, 0).y);
        see("by reviewer@corp.example: “Reads well”");
        shows("document-payout-api");
        click("Reviews tab");
        see("Approved: reviewer@corp.example");
        const report = JSON.parse(Example.run("jobgate packet verify evidence/document-payout-api --accept-attested --format json"));
        compare(report.packets[0].review, "approved");
    }

    function test_rejectingByKeyboardWithGitsKey(): void {
        Example.run("git config user.signingkey ~/.ssh/reviewer");
        open({});
        type("/vat");
        keyClick(Qt.Key_Return);
        shows("fix-vat-rounding");
        tryVerify(() => see("Choose your key").text === "reviewer");
        tabTo("Comment");
        type("Run [the] test");
        keyClick(Qt.Key_Tab);
        focuses("Reject");
        keyClick(Qt.Key_Space);
        see("by reviewer@corp.example: “Run [the] test”");
        focuses("Packets");
        click("Add the comment to the goal…");
        tryVerify(() => see("Goal").text.endsWith("Run [the] test"));
        click("Save");
        tryVerify(() => Example.run("cat cards/payments/fix-vat-rounding.yaml").includes("Run [the] test"));
    }

    function test_aKeyThatIsAddedApprovesAtOnce(): void {
        open({});
        choose("document-payout-api");
        click("Approve");
        click("stranger");
        focuses("Add it as a signer…");
        keyClick(Qt.Key_Return);
        see(/stranger$/);
        click("Whose key it is");
        retype("new@corp.example");
        keyClick(Qt.Key_Return);
        see("by new@corp.example");
        gone(/^This key is not an allowed signer's/);
    }

    function test_theWarningGoesWhenTheKeyIsAddedElsewhere(): void {
        open({});
        choose("document-payout-api");
        click("Approve");
        click("stranger");
        see(/^This key is not an allowed signer's/);
        Example.run("echo new@corp.example $(cat ~/.ssh/stranger.pub) >> allowed_signers");
        gone(/^This key is not an allowed signer's/);
        compare(evidence.packet.review, "awaiting");
    }

    function test_anAuthorAndAReviewerOnOneMachine(): void {
        Example.run(`echo pay-dev@corp.example $(cat ~/.ssh/stranger.pub) >> allowed_signers
            git config user.email pay-dev@corp.example
            git config user.signingkey ~/.ssh/stranger`);
        record("true", "");
        open({});
        choose("document-payout-api");
        tryVerify(() => see("Choose your key").text === "stranger");
        click("Sign");
        see("Signed by pay-dev@corp.example, an allowed signer");
        gone("Sign");
        runCommand("approve this");
        see(/^This key is the author's/);
        compare(see("stranger").Accessible.description, "The author's; cannot review");
        tryVerify(() => see("reviewer").selected);
        keyClick(Qt.Key_Return);
        see("by reviewer@corp.example");
    }

    function test_fromTwoApprovalsToAClosedJob(): void {
        Example.run(`echo second@corp.example $(cat ~/.ssh/stranger.pub) >> allowed_signers
            jobgate policy set required_approvals 2`);
        open({});
        choose("document-payout-api");
        see("document-payout-api: 0 of 2 approvals");
        click("Approve");
        click("reviewer");
        see("Nothing is wrong, but it has 1 of 2 approvals.");
        type("b");
        see("No branch was made. The packet has 1 of 2 approvals.");
        verify(!find("Make a branch"));
        chooseKey("stranger");
        click("Approve");
        see("by second@corp.example · also by reviewer@corp.example");
        see("2 of 2 approvals");
        click("Make a branch");
        click("Copy the merge command");
        compare(Fixture.clipboard(), "git merge jobgate/document-payout-api");
        verify(!find("Close job"));
        Example.run(Fixture.clipboard());
        see("Merged into main.");
        see("document-payout-api: Complete");
        click("Close job");
        see("Merged into main, and the job is closed.");
        see("Done");
        verify(Example.run("cat cards/payments/document-payout-api.yaml").includes("closed:"));
    }

    function test_aDiffThatNoLongerApplies(): void {
        open({});
        choose("document-payout-api");
        Example.run(`git apply --numstat evidence/document-payout-api/change.diff | cut -f3 | while read -r file; do echo Rewritten > "$file"; git add "$file"; done
            git -c user.name=Dev -c user.email=dev@corp.example commit -qm Rewrite`);
        see("Later commits have changed the same lines, so this diff no longer applies.");
        see("No longer applies");
        see("Run again");
        verify(!find("Make a branch"));
    }

    function test_aBranchWhoseRerunFailedIsNotReady(): void {
        record("sh -c 'test ! -e broken'", "");
        Example.run(`git config user.name Dev; git config user.email dev@corp.example
            jobgate apply evidence/made
            touch broken; git add broken; git commit -qm Break
            jobgate apply evidence/made --rerun --yes || true`);
        open({});
        choose("document-payout-api");
        see(/^The packet failed its test when rerun on /);
        verify(!find("Copy the merge command"));
    }

    function test_aRejectedDiffStaysRejectedInTheNextAttempt(): void {
        record("true", "");
        open({});
        choose("document-payout-api");
        click("Reject");
        click("reviewer");
        see("by reviewer@corp.example");
        see("document-payout-api: Rejected");
        verify(see("Edit card").primary && !see("Run again").primary && !see("Approve").primary);
        click("Edit card");
        focuses("Goal");
        click("Cancel");
        Example.run("jobgate packet record cards/payments/document-payout-api.yaml --diff made.diff --remote-calls 1 --exit-status 0 --test-output output.log -- true");
        see("Attempt 1");
        see("Superseded");
        click("Attempt 2 was rejected");
        see("Attempt 2, the latest");
        see("by reviewer@corp.example, as the same diff in evidence/made");
        verify(!find("Make a branch"));
        click("Approve");
        see("Make a branch");
        see("Attempt 1 was rejected");
    }

    function test_attemptsFollowAMovedCard(): void {
        record("true", "");
        Example.run("mv cards/payments/document-payout-api.yaml cards/document-payout-api.yaml");
        Example.run("jobgate packet record cards/document-payout-api.yaml --diff made.diff --remote-calls 2 --exit-status 0 --test-output output.log -- true");
        open({});
        evidence.packets.showPacket("evidence/made");
        see("Attempt 1");
        see(/^Attempt 2/);
    }

    function test_export(): void {
        open({});
        choose("fix-paging");
        click("Export");
        click("Write page");
        see(/^Page written to /);
        verify(Example.run("cat fix-paging.html").includes("Outside the card"));
    }

    function test_aLockedKeySaysHowToUnlockIt(): void {
        Example.run("[ -e ~/.ssh/locked ] || ssh-keygen -q -t ed25519 -N 'open sesame' -f ~/.ssh/locked");
        open({});
        choose("document-payout-api");
        chooseKey("locked");
        click("Approve");
        see(/^This key has a passphrase.*ssh-add/);
    }

    function test_onlyWhatTheBoardHasInReviewAwaitsIt(): void {
        record("true", "");
        Example.run("jobgate packet record cards/payments/document-payout-api.yaml --diff made.diff --remote-calls 2 --exit-status 0 --test-output output.log -- true");
        open({});
        const inReview = Array.from(app.screens[0].jobs.tabs).find(tab => tab.value === "in_review").count;
        compare(Array.from(evidence.packets.choices.review).find(group => group.value === "awaiting").count, inReview);
        see("Needs work");
        evidence.packets.showPacket("evidence/made");
        see("Attempt 2 awaits review");
    }

    function test_aMissingSignersFileIsNamed(): void {
        Example.run("rm allowed_signers");
        open({});
        see(/allowed signers in allowed_signers, which is missing/);
        click("Board");
        see("No packet can be verified");
        click("Add my key as a signer…");
        tryVerify(() => see("Add signer").enabled);
        click("Add signer");
        gone("No packet can be verified");
        tryVerify(() => evidence.store.verified === evidence.store.count, 60000);
    }

    name: "Review"
}
