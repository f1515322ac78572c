import QtQuick
import Jobgate.Test

ConsoleCase {
    function test_showsBothEndsAndRemedies(): void {
        launchOn("failures");
        see("3 causes hold back 3 jobs");
        see("Line 10:   egress_hosts: [npm.example]");
        see("Line 4: allowed_hosts:");
        see("Ready; 1 file would leave");
        see("Adds npm.example to allowed_hosts for every job. 1 job would become ready, and no more files would leave.");
        click("About this rule");
        see("Why it exists");
    }

    function test_editCardOpensAtTheField(): void {
        launchOn("failures");
        click("Edit card…");
        focuses("Network hosts");
        keyClick(Qt.Key_A, Qt.ControlModifier);
        keyClick(Qt.Key_Delete);
        click("Network hosts: what the policy allows");
        click("api.example");
        click("Save");
        see("3 causes hold back 2 jobs");
        compare(Fixture.read("cards/data/bump.yaml"), Fixture.read("cards/web/lint.yaml"));
    }

    function test_allJobsOfACauseAreMovedAtOnce(): void {
        for (const name of ["one", "two"])
            Fixture.write(`cards/${name}.yaml`, "goal: Tidy\ndata_class: internal_code\nside_effect: local_write\nfiles: []\n");
        Fixture.write("jobgate.yaml", Fixture.read("jobgate.yaml") + "forbidden_data_classes: [internal_code]\n");
        launchOn("failures");
        click(/^Forbidden data class/);
        click(/^Move all \d+ jobs…/);
        focuses("Keep local");
        type("the lab");
        keyClick(Qt.Key_Return);
        tryVerify(() => ["one", "two"].every(name => Fixture.read(`cards/${name}.yaml`).includes("keep_local: the lab")));
        // Until the cards are checked again, the row of that name is still the blocking one.
        tryVerify(() => {
                click(/^Forbidden data class/);
                return find(/^Nothing needs doing while the job stays at home/) !== null;
            }, 10000);
    }

    function test_aSecretOpensItsFile(): void {
        Fixture.write("src/a.py", `import os\npassword = "${Fixture.secret()}"\n`);
        launchOn("failures");
        click("Open in editor");
        tryVerify(() => Fixture.editorArguments() === `+2 ${folder}/src/a.py `);
    }

    function test_aDraftGoesToPolicy_data(): var {
        return [{
                "tag": "Draft exception…"
            }, {
                "tag": "Draft policy edit…"
            }];
    }

    function test_aDraftGoesToPolicy(data: var): void {
        const policy = Fixture.read("jobgate.yaml");
        launchOn("failures");
        click(data.tag);
        verify(!see("Add").enabled);
        type("Until the mirror has it");
        keyClick(Qt.Key_Return);
        tryVerify(() => app.screens[2].unsaved);
        compare(Fixture.read("jobgate.yaml"), policy);
        keyClick(Qt.Key_S, Qt.ControlModifier);
        click("Failures");
        see(/ hold back 2 jobs$/);
    }

    function test_anOpenFormDoesNotLetTheWindowCloseOnAPolicyDraft(): void {
        launchOn("failures");
        click("Draft policy edit…");
        see("Add");
        type("Trial");
        keyClick(Qt.Key_Return);
        tryVerify(() => app.screens[2].unsaved);
        keyClick(Qt.Key_N, Qt.ControlModifier);
        focuses("File name");
        app.close();
        verify(app.visible);
        click(/^Discard/);
    }

    function test_moveJob(): void {
        const before = Fixture.read("cards/data/bump.yaml");
        launchOn("failures");
        click("Move job…");
        see("Would be local");
        type("no");
        see("Would be blocked");
        type("de 7");
        see("Would be local");
        keyClick(Qt.Key_Return);
        see("3 causes hold back 2 jobs");
        compare(Fixture.read("cards/data/bump.yaml"), before + "keep_local: node 7\n");
    }

    function test_movesBetweenCausesJobsAndScreens(): void {
        launchOn("failures");
        click("retries over budget");
        see(/^Retries over budget in 1 job/);
        click(/^Duplicate key: /);
        see("Correct the file");
        type("kk");
        keyClick(Qt.Key_Return);
        type("k");
        keyClick(Qt.Key_Return);
        compare(app.currentScreen, "board");
        inspects("bump");
        click("broken");
        click("See remedies");
        see(/^Duplicate key in 1 job/);
        keyClick(Qt.Key_1, Qt.ControlModifier);
        compare(app.currentScreen, "board");
    }

    function test_searchAndTeam(): void {
        launchOn("failures");
        click("Team of causes");
        click("web");
        see("2 causes hold back 1 job");
        type("/duplicate");
        see("No cause matches");
        click("Clear filters");
        see("3 causes hold back 3 jobs");
    }

    function test_theSearchMakesRoomForTheFilterWhenComingFromTheBoard(): void {
        launchOn("board");
        click("Failures");
        const field = see("Search causes");
        tryVerify(() => see("Team of causes").mapToItem(field, 0, 0).x > field.width);
    }

    function test_clearingEveryCause(): void {
        launchOn("failures");
        for (const card of ["web/build", "data/bump", "data/broken"])
            Fixture.write(`cards/${card}.yaml`, Fixture.read("cards/web/lint.yaml"));
        see("No failures");
        Fixture.write("cards/data/broken.yaml", "goal: [");
        focuses("Causes");
        tryVerify(() => see("Causes").width >= 280 && see("Search causes").width > 100);
    }

    function test_anExceptionCoversTheCardsOfItsCause_data(): var {
        return [{
                "tag": "all",
                "cards": ["cards/data/bump.yaml", "cards/web/build.yaml"]
            }, {
                "tag": "one",
                "cards": ["cards/data/bump.yaml"]
            }];
    }

    function test_anExceptionCoversTheCardsOfItsCause(data: var): void {
        launchOn("failures");
        click("Draft exception…");
        const others = see("Also on the 1 other card that this blocks");
        if (data.tag === "one")
            click(others.text);
        type("Agreed");
        keyClick(Qt.Key_Return);
        see("1 unsaved edit");
        click("Save policy");
        const policy = Fixture.read("jobgate.yaml");
        compare(policy.match(/cards\/\S+\.yaml/g), data.cards);
        compare(policy.match(/Agreed/g).length, data.cards.length);
    }

    function test_aPolicyEditReachesOtherTeamsOnlyWhenAsked(): void {
        Fixture.write("jobgate.yaml", Fixture.read("jobgate.yaml") + "teams_may_add: [allowed_hosts]\n");
        launchOn("failures");
        click("Draft policy edit…");
        verify(!see(/^Also for the 1 other team/).checked);
        click(/^Also for the 1 other team/);
        type("Agreed");
        keyClick(Qt.Key_Return);
        click("Save policy");
        for (const team of Array.of("data", "web"))
            verify(Fixture.read(`cards/${team}/jobgate.yaml`).includes("npm.example"));
    }

    function test_aBanIsShownAndNeedsNoReason(): void {
        Fixture.write("jobgate.yaml", Fixture.read("jobgate.yaml") + "forbidden_hosts: [npm.example]\n");
        launchOn("failures");
        const row = see("Show the ban").parent;
        compare(search(row, spoken => spoken === "Needs a reason"), null);
        click("Show the ban");
        verify(see(/^npm.example · from Organisation/).selected);
        verify(!app.screens[2].unsaved);
    }

    function test_eachEndLeadsToWhereItIsChanged(): void {
        launchOn("failures");
        click("Open in Policy");
        verify(see(/^api.example · /).selected);
        Fixture.write("src/a.py", `password = "${Fixture.secret()}"\n`);
        click("Failures");
        click(/^Secret in a file: /);
        click("Take the file off the card…");
        focuses("Files");
    }

    function test_oneExceptionCoversAValueOnEveryCard(): void {
        for (const name of Array.of("a", "b"))
            Fixture.write(`src/${name}.py`, `password = "${Fixture.secret()}"\n`);
        Fixture.write("cards/web/lint.yaml", Fixture.read("cards/web/lint.yaml").replace("a.py", "b.py"));
        launchOn("failures");
        click("Draft exception…");
        type("Made up");
        keyClick(Qt.Key_Return);
        see(/^src.a.py · Waives secret-in-file on every card/);
        click("Save policy");
        compare(Fixture.read("jobgate.yaml").match(/Made up/g).length, 1);
        click("Failures");
        gone(/^Secret in a file: /);
    }

    function test_anExceptionForSomeCardsNamesItsPlace(): void {
        Fixture.write("src/a.py", `password = "${Fixture.secret()}"\n`);
        launchOn("failures");
        const value = app.screens[1].detail.fingerprint;
        Fixture.write("jobgate.yaml", Fixture.read("jobgate.yaml") + `exceptions: [{rule: secret-in-file, card: cards/web/, value: "${value}", reason: Made up}]\n`);
        click("Policy");
        see("Built in");
        app.screens[2].browser.show(".", "exceptions", "");
        see(/^src.a.py:1 · Waives secret-in-file on cards.web/);
    }

    function test_aDraftedFixShows(): void {
        launchOn("failures");
        click("Draft exception…");
        click(/^Also on the 1 other card/);
        click("Reason");
        type("Agreed");
        keyClick(Qt.Key_Return);
        click("Failures");
        see("Fix drafted for 1");
        compare(find("Draft exception…"), null);
        click(/build/);
        gone("Review and save");
        click("Draft policy edit…");
        type("Agreed");
        keyClick(Qt.Key_Return);
        click("Failures");
        see("Fix drafted");
        click("Review and save");
        click("Discard");
        click("Failures");
        gone(/^Fix drafted/);
    }

    function test_lettingTheTeamAddIsOneStep(): void {
        launchOn("failures");
        click("Let teams add to this…");
        see("Add a host · Team data");
        see(/^This also changes the organisation's policy/);
        type("Agreed");
        keyClick(Qt.Key_Return);
        see("1 unsaved edit");
        click("Save policy");
        verify(/teams_may_add:\s+\W*allowed_hosts/.test(Fixture.read("jobgate.yaml")));
        verify(Fixture.read("cards/data/jobgate.yaml").includes("npm.example"));
        verify(!Fixture.read("jobgate.yaml").includes("npm.example"));
    }

    function test_aScanFindingHasItsContextAndItsExceptionItsFile(): void {
        Fixture.write("src/a.py", `import os\npassword = "${Fixture.secret()}"\nconnect("${Fixture.secret()}")\n`);
        launchOn("failures");
        see("Line 1: import os");
        see('Line 3: connect("••••••••")');
        click("Draft exception…");
        see("src/a.py");
        type("Made up");
        keyClick(Qt.Key_Return);
        see(/^src.a.py · Waives secret-in-file on .*; fingerprint \w+/);
        see(/^Widens: src.a.py\. Password, fingerprint \w{8}\. Exceptions, for .* on every card; added/);
        click("Save policy");
        see(/^src.a.py · Waives .*fingerprint \w+ · from Organisation/);
    }

    name: "Failures"
}
