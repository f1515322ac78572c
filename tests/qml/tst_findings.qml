import QtQuick
import Jobgate.Test

ConsoleCase {
    function plant(path: string, suffix: string): void {
        Fixture.write(path, `import os\npassword = "${Fixture.secret()}${suffix}"\n`);
    }

    function open(): void {
        launchOn("failures");
        click("Review what the scan finds…");
    }

    function waiveUntil(day: string): void {
        see(/ at src.deploy.py:2$/);
        tabTo("Values found");
        keyClick(Qt.Key_Space);
        tabTo("Reason");
        type("Made up");
        tabTo("Last day");
        type(day);
        keyClick(Qt.Key_Return);
    }

    function test_manyValuesAreWaivedInOneSitting(): void {
        plant("tests/login.py", "a");
        plant("docs/start.md", "a");
        plant("src/login_test.py", "b");
        plant("tests/deploy.py", "c");
        plant("src/deploy.py", "c");
        Fixture.commit();
        plant("src/untracked.py", "d");
        open();
        see(/^Scanned \d+ tracked files, and found 3 values\.$/);
        verify(see(/ at src.deploy.py:2$/).selected);
        see("Line 1: import os");
        see('Line 2: password = "••••••••"');
        click(/^Secrets in tests and docs/);
        gone(/ at src.deploy.py:2$/);
        click("Tick all secrets that are shown");
        click("Waive 2 values");
        see("Give the reason why these are harmless.");
        type("Samples");
        gone("Give the reason why these are harmless.");
        keyClick(Qt.Key_Return);
        see("Nothing left to review here");
        see("2 exceptions not saved yet");
        click(/^Waived/);
        see(/Waived: Samples$/);
        click("Review the change");
        see("1 unsaved edit");
        click("Save policy");
        const policy = Fixture.read("jobgate.yaml");
        compare(policy.match(/file: [\w./]+/g), ["file: docs/start.md", "file: src/login_test.py"]);
        verify(!policy.includes(Fixture.secret()));
    }

    function test_byKeyboardAndAgainOnceItHasExpired(): void {
        plant("src/deploy.py", "a");
        Fixture.commit();
        open();
        waiveUntil("2090-01-01");
        see("Nothing left to review here");
        keyClick(Qt.Key_Escape);
        click("Save policy");
        Fixture.write("jobgate.yaml", Fixture.read("jobgate.yaml").replace("2090-01-01", "2020-01-01"));
        see(/Expired/);
        app.screens[2].reviewFindings();
        waiveUntil("2020-06-01");
        see(/^That day has passed/);
        focuses("Last day");
        retype("2099-01-01");
        keyClick(Qt.Key_Return);
        see("Nothing left to review here");
        keyClick(Qt.Key_Escape);
        click("Save policy");
        compare(Fixture.read("jobgate.yaml").match(/expires: 20[\d-]+/g), ["expires: 2099-01-01"]);
    }

    function test_ticksOutliveTabsAndEsc(): void {
        plant("src/deploy.py", "a");
        Fixture.commit();
        open();
        click("Tick src/deploy.py:2");
        click(/^Secrets in tests and docs/);
        see("1 ticked on other tabs");
        keyClick(Qt.Key_Escape);
        click("Keep editing");
        see("Waive 1 value");
        keyClick(Qt.Key_Escape);
        click("Discard");
        gone("Waive 1 value");
        compare(app.currentScreen, "failures");
    }

    function test_personalDataIsTickedByItself(): void {
        plant("src/deploy.py", "a");
        const people = ["Marta Lind", "Owen Pratt", "Sunita Rao", "Dieter Kolb", "Aoife Bren", "Tomas Vrba"];
        Fixture.write("src/people.csv", "name,email,dob\n" + people.map((name, i) => `${name},${name.replace(" ", ".")}@gmail.com,198${i}-03-1${i}\n`).join(""));
        Fixture.commit();
        open();
        click("Tick all secrets that are shown");
        see("Waive 1 value");
        click(/^Personal data/);
        gone("Tick all secrets that are shown");
        press("Values found");
        see("Waive 2 values");
        click("Close");
        click("Discard");
    }

    function test_withheldFilesLeadToTheReview(): void {
        plant("src/deploy.py", "a");
        Fixture.write("src/report.pdf", "%PDF-1.4");
        for (const card of ["web/build", "data/bump", "data/broken"])
            Fixture.write(`cards/${card}.yaml`, Fixture.read("cards/web/lint.yaml").replace("src/a.py", "src/"));
        Fixture.commit();
        launchOn("failures");
        see("No failures, but 2 files withheld");
        see(/The scan found something in 1 of/);
        verify(!find("Search causes"));
        focuses("Review what the scan finds…");
        keyClick(Qt.Key_Space);
        see(/found 1 value\. 1 other file could not be scanned/);
    }

    function test_itCanBeAskedForAsSoonAsTheFolderOpens(): void {
        Fixture.commit();
        launch({});
        app.workspace.opened.connect(() => app.screens[0].actions.navigation.findingsWanted());
        app.workspace.open(folder);
        see("Nothing to review");
    }

    function test_aCleanRepositorySaysSo(): void {
        Fixture.commit();
        open();
        see("Nothing to review");
    }

    name: "Findings"
}
