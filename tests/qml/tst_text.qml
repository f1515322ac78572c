import QtQuick
import Jobgate.Test

ConsoleCase {
    readonly property string broken: "cards/data/broken.yaml"

    function deleteLine(): void {
        focuses("Text of the file");
        keyClick(Qt.Key_Down, Qt.ShiftModifier);
        keyClick(Qt.Key_Delete);
    }

    function repairTheCard(): void {
        launchOn("failures");
        click(/^Duplicate key: /);
        click("Edit the text…");
        deleteLine();
    }

    function test_anInvalidPolicyIsRepaired_data(): var {
        return [{
                "tag": "board"
            }, {
                "tag": "policy"
            }];
    }

    function test_anInvalidPolicyIsRepaired(data: var): void {
        const rest = `# password: ${Fixture.secret()}\r\n` + Fixture.read("jobgate.yaml").replace(/\n/g, "\r\n");
        Fixture.write("jobgate.yaml", rest + "alowed_tools: [read_file]\r\n");
        launchOn(data.tag);
        click(data.tag === "board" ? "Repair the policy…" : "Repair it here…");
        focuses("Text of the file");
        verify(!app.activeFocusItem.text.includes(Fixture.secret()));
        see("Line 7");
        keyClick(Qt.Key_Right);
        type("l");
        see("The policy is valid");
        keyClick(Qt.Key_S, Qt.ControlModifier);
        see(/^6 jobs checked/);
        compare(Fixture.read("jobgate.yaml"), rest + "allowed_tools: [read_file]\r\n");
    }

    function test_anInvalidCardIsRepaired(): void {
        repairTheCard();
        see("The job would be ready");
        keyClick(Qt.Key_Escape);
        click("Keep editing");
        click("Save");
        see(/ hold back 2 jobs$/);
    }

    function test_aChangeOnDiskIsNotOverwrittenUnasked(): void {
        repairTheCard();
        Fixture.write(broken, "goal: Theirs\n");
        click("Save");
        see(/^The file has changed on disk/);
        keyClick(Qt.Key_S, Qt.ControlModifier);
        compare(Fixture.read(broken), "goal: Theirs\n");
        click("Replace it with mine");
        compare(Fixture.read(broken), "data_class: synthetic\nside_effect: none\nfiles: []\n");
    }

    function test_withoutAnEditorTheFileOpensHere_data(): var {
        return [{
                "tag": "/no/such/editor"
            }, {
                "tag": "false"
            }];
    }

    function test_withoutAnEditorTheFileOpensHere(data: var): void {
        Fixture.setEditor(data.tag);
        launchOn("board");
        type("e");
        see(/^No editor opened/);
        focuses("Text of the file");
    }

    function test_withoutAnEditorAListedFileIsOnlyShown(): void {
        Fixture.setEditor("false");
        Fixture.write("src/a.py", `password = "${Fixture.secret()}"\n`);
        launchOn("failures");
        click("Open in editor");
        see("No editor opened. Name yours in VISUAL.");
        compare(find("Edit here"), null);
    }

    function test_theEditorKeyGoesToAnInvalidPolicysFault_data(): var {
        return test_anInvalidPolicyIsRepaired_data();
    }

    function test_theEditorKeyGoesToAnInvalidPolicysFault(data: var): void {
        Fixture.write("jobgate.yaml", "timezone: [UTC]\nalowed_hosts: []\n");
        launchOn(data.tag);
        type("e");
        tryVerify(() => Fixture.editorArguments() === `+2 ${folder}/jobgate.yaml `);
    }

    function test_otherLinesKeepTheirOddCharacters(): void {
        const rest = "side_effect: none\nfiles: []\n# \u00a0 \u202e \ufdd0 \ufffc \t 請求 مرآة 👩‍💻\n";
        Fixture.write(broken, "data_class: synthetic\ndata_class: synthetic\n" + rest);
        repairTheCard();
        click("Save");
        compare(Fixture.read(broken), "data_class: synthetic\n" + rest);
    }

    function test_aSourceSaysIfLinesAreLeftOut_data(): var {
        return [{
                "tag": "whole",
                "lines": 2001,
                "note": "Secrets are masked."
            }, {
                "tag": "in part",
                "lines": 2002,
                "note": "A long file is shown in part. Secrets are masked."
            }];
    }

    function test_aSourceSaysIfLinesAreLeftOut(data: var): void {
        Fixture.write(broken, "data_class: synthetic\n".repeat(2) + "#\n".repeat(data.lines - 2));
        launchOn("board");
        click("broken");
        keyClick(Qt.Key_Return);
        see(data.note);
    }

    name: "Text"
}
