pragma ComponentBehavior: Bound

import QtQuick
import Jobgate.Console
import Jobgate.Ui

// What any screen may ask of the window: dialogs, the editor, the clipboard and a passing message.
// Dialogs are made when they are first wanted, which keeps the start quick.
Item {
    id: root

    required property Workspace workspace

    // Asks for the job at a path to be shown on the Board.
    signal jobWanted(string path)
    // Asks for Policy to open with a remedy's edit, as proposalOf gives it, waiting for its reason.
    signal policyWanted(var proposal)
    signal jobsWanted(var paths, string label)

    // Shows only the jobs at `paths` on the Board. `label` completes "Only jobs that", with values between backticks.
    function showJobs(paths: var, label: string): void {
        jobWanted(paths[0] ?? "");
        jobsWanted(paths, label);
    }

    function say(message: string): void {
        toast.show(message);
    }

    function copy(text: string): void {
        Desktop.copy(text);
        say("Copied to the clipboard");
    }

    // Opens a place in the user's editor, or here if that cannot be done.
    function edit(place: var): void {
        if (!Desktop.edit(workspace.root, place))
            view(place, false);
    }

    function view(place: var, offerEditor: bool): void {
        showOnce(sourceSheet, {
                "source": Desktop.sourceOf(place),
                "offerEditor": offerEditor
            });
    }

    function chooseFolder(): void {
        showOnce(folderSheet, {});
    }

    function exportReport(): void {
        showOnce(exportSheet, {});
    }

    function newCard(): void {
        showOnce(newCardSheet, {});
    }

    function showKeys(): void {
        showOnce(keysSheet, {});
    }

    function showOnce(component: Component, properties: var): void {
        const dialog = component.createObject(root, properties);
        dialog.closed.connect(() => dialog.destroy());
        dialog.open();
    }

    Connections {
        function onExported(message: string): void {
            root.say(message);
        }

        target: root.workspace
    }
    Toast {
        id: toast

        anchors.bottom: parent.bottom
        anchors.bottomMargin: 16
        anchors.horizontalCenter: parent.horizontalCenter
        maximumWidth: root.width - 96
    }
    Component {
        id: sourceSheet

        SourceSheet {
            height: Math.min(implicitHeight, root.height)

            onEditorWanted: place => {
                if (!Desktop.edit(root.workspace.root, place))
                    root.say("No editor started. Name yours in `VISUAL`");
            }
        }
    }
    Component {
        id: newCardSheet

        NewCardSheet {
            workspace: root.workspace

            onWritten: path => {
                root.jobWanted(path);
                root.say("Wrote `" + Desktop.printable(path) + "`");
            }
        }
    }
    Component {
        id: keysSheet

        KeysSheet {}
    }
    Component {
        id: folderSheet

        PathSheet {
            startFolder: root.workspace.folder
            title: "Open a folder of job cards"
            verb: "Open this folder"

            onChosen: path => root.workspace.open(path)
        }
    }
    Component {
        id: exportSheet

        PathSheet {
            fileName: `jobgate-report-${root.workspace.day}.json`
            startFolder: root.workspace.root
            title: "Export the report as JSON"
            verb: "Export"

            onChosen: path => root.workspace.exportReport(path)
        }
    }
}
