import QtQuick
import Jobgate.Test
import Jobgate.Ui

// The Policy screen, on a sample folder whose data team has a policy.
ConsoleCase {
    readonly property string teamFile: "cards/data/jobgate.yaml"
    readonly property string teamText: "# The data team\nallowed_hosts:\n  - old.example  # kept\nsensitive_files: ['*.csv']\n"
    readonly property string flip: "bump: from Blocked to Ready"
    readonly property PolicyScreen screen: app?.screens[2] ?? null

    function open(): void {
        Fixture.write("jobgate.yaml", Fixture.read("jobgate.yaml") + "teams_may_add: [allowed_hosts]\n");
        Fixture.write(teamFile, teamText);
        Fixture.write("src/b.py", "print(2)\n");
        Fixture.write("cards/data/bump.yaml", Fixture.read("cards/data/bump.yaml").replace("a.py", "b.py"));
        Fixture.commit();
        start();
    }

    function start(): void {
        launch({
                "launchFolder": folder,
                "currentScreen": "policy"
            });
    }

    function cleanup(): void {
        screen.draft.discard();
        app.close();
    }

    function addHost(): void {
        click("Team data");
        click("Allowed hosts: Add a host");
        click("Use npm.example");
        click("Add");
        see(flip);
    }

    function openLowKey(name: string): void {
        click("Allowlists, open");
        click("Bans, open");
        click(name);
    }

    function setRetries(text: string): void {
        openLowKey("Retries: 2");
        keyClick(Qt.Key_Return);
        tabTo("Retries");
        keyClick(Qt.Key_A, Qt.ControlModifier);
        type(text);
        keyClick(Qt.Key_Return);
    }

    function verifyOneLineAdded(): void {
        see("No unsaved edits");
        compare(Fixture.git(["diff", "--numstat"]).trim(), `1\t0\t${teamFile}`);
        verify(Fixture.git(["diff"]).includes("\n+  - npm.example\n"));
        see("Jobs ready: 3");
        see("npm.example · from data");
    }
}
