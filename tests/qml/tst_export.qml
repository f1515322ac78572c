import QtQuick
import Jobgate.Test

ExampleCase {
    function startExport(label: string, name: string): void {
        click("Export report");
        click(label);
        focuses("File name");
        keyClick(Qt.Key_A, Qt.ControlModifier);
        type(name);
        keyClick(Qt.Key_Return);
    }

    function test_everyFormatIsTheCommandsOwn(): void {
        open({
                "currentScreen": "board"
            });
        const formats = Array.from(app.screens[0].actions.reports.exporter.formats);
        for (const format of formats) {
            startExport(format.label, format.value + ".out");
            see(new RegExp(`^Report written to .*${format.value}.out$`));
            Example.run(`jobgate check --format ${format.value} | cmp - ${format.value}.out`);
        }
    }

    function test_theSummaryIsCopied(): void {
        open({
                "currentScreen": "board"
            });
        click("Export report");
        click("Copy the sprint summary");
        see(/^Copied the sprint summary/);
        compare(Fixture.clipboard().trim(), Example.run("jobgate check --format markdown || true"));
    }

    function test_replacingAsksAndSparesThePolicy(): void {
        open({
                "currentScreen": "board"
            });
        startExport("JSON", "jobgate.yaml");
        click("Replace");
        see(/is read as a card, a plan or a policy/);
        compare(Example.run("git status --short jobgate.yaml"), "");
    }

    name: "Export"
}
