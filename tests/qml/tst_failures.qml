import QtQuick
import Jobgate.Test

ConsoleCase {
    function open(): void {
        launch({
                "launchFolder": folder,
                "currentScreen": "failures"
            });
    }

    function test_showsBothEndsAndRemedies(): void {
        open();
        see("3 causes hold back 3 jobs");
        see("Line 10:   egress_hosts: [npm.example]");
        see("Line 4: allowed_hosts:");
        see("Ready; 1 file would leave");
        click("Copy line");
        compare(Fixture.clipboard(), "keep_local: true");
        click("Open policy");
        tryVerify(() => Fixture.editorArguments() === `+4 ${folder}/jobgate.yaml `);
        click("About this rule");
        see("Why it exists");
    }

    function test_movesBetweenCausesJobsAndScreens(): void {
        open();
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
        open();
        click("Team of causes");
        click("web");
        see("2 causes hold back 1 job");
        type("/duplicate");
        see("No cause matches");
        click("Clear filters");
        see("3 causes hold back 3 jobs");
    }

    function test_clearingEveryCause(): void {
        open();
        for (const card of ["web/build", "data/bump", "data/broken"])
            Fixture.write(`cards/${card}.yaml`, Fixture.read("cards/web/lint.yaml"));
        see("No failures");
    }

    name: "Failures"
}
