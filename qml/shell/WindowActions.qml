pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Jobgate.Console
import Jobgate.Ui

// What any screen may ask of the window: dialogs, the editor, the clipboard and a passing message.
// Dialogs are made when they are first wanted, which keeps the start quick.
Item {
    id: root

    required property Workspace workspace
    readonly property PacketStore packets: PacketStore {
        workspace: root.workspace
    }
    readonly property ReportExporter exporter: ReportExporter {
        onNoted: message => root.say(message)
    }
    readonly property bool inDialog: Array.from(T.Overlay.overlay?.children ?? []).some(popup => popup.focus)

    // Asks for the job at a path to be shown on the Board.
    signal jobWanted(string path)
    signal packetWanted(string path)
    // Asks for Policy to open with a remedy's edit, waiting for its reason.
    signal policyWanted(editHandle proposal)
    // As PolicyBrowser's `show` takes them.
    signal entryWanted(string folder, string key, string value)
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
    function edit(place: placeHandle): void {
        launcher.open(workspace.root, place);
    }

    function editText(place: placeHandle): void {
        showOnce(textSheet, {
                "place": place
            });
    }

    function view(place: placeHandle, offerEditor: bool): void {
        showOnce(sourceSheet, {
                "source": Desktop.sourceOf(place),
                "offerEditor": offerEditor
            });
    }

    function chooseFolder(): void {
        showOnce(folderSheet, {});
    }

    function exportReport(format: reportFormatInfo): void {
        showOnce(exportSheet, {
                "format": format
            });
    }

    function copySummary(): void {
        exporter.copySummary(workspace);
    }

    function newCard(): void {
        editCard("", "");
    }

    // Opens the form on the job at a path, at one of its fields if that is given.
    function editCard(path: string, field: string): void {
        showOnce(cardSheet, {
                "path": path,
                "startField": field
            });
    }

    function moveJob(path: string, betterHome: string): void {
        showOnce(moveSheet, {
                "path": path,
                "betterHome": betterHome
            });
    }

    function bundle(path: string): void {
        showOnce(bundleFolderSheet, {
                "jobPath": path
            });
    }

    function showKeys(): void {
        showOnce(keysSheet, {});
    }

    function showOnce(component: Component, properties: var): void {
        const dialog = component.createObject(root, properties);
        // A dialog also says that it has closed while it is being destroyed with its window.
        dialog.closed.connect(() => dialog?.destroy?.());
        dialog.open();
    }

    EditorLauncher {
        id: launcher

        onFailed: place => {
            toast.hide();
            if (Desktop.sourceOf(place).editable)
                root.showOnce(textSheet, {
                        "place": place,
                        "note": "No editor opened, so you can edit it here. Name yours in `VISUAL`."
                    });
            else
                root.view(place, false);
        }
        onNoted: message => root.say(message)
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

            onEditorWanted: place => root.edit(place)
            onTextWanted: place => root.editText(place)
        }
    }
    Component {
        id: textSheet

        TextSheet {
            height: Math.min(720, root.height + 24)
            workspace: root.workspace

            onRefused: {
                root.say("This is not the text on disk, so it cannot be edited here");
                root.view(place, false);
            }
            onWritten: path => root.say("Saved `" + path + "`")
        }
    }
    Component {
        id: cardSheet

        CardSheet {
            height: Math.min(820, root.height + 24)
            workspace: root.workspace

            onTextWanted: place => root.editText(place)
            onWritten: path => {
                if (isNew)
                    root.jobWanted(path);
                root.say("Saved `" + Desktop.printable(path) + "`");
            }
        }
    }
    Component {
        id: moveSheet

        MoveSheet {
            workspace: root.workspace

            onWritten: path => root.say("`" + Desktop.printable(path) + "` now stays local")
        }
    }
    Component {
        id: bundleFolderSheet

        PathSheet {
            required property string jobPath

            fileName: Desktop.folderName(jobPath).replace(/\.\w+$/, "") + "-bundle"
            mayReplace: false
            startFolder: ""
            title: "Bundle the job's files into a new folder"
            verb: "Write bundle"

            onChosen: path => root.showOnce(bundleSheet, {
                    "path": jobPath,
                    "folder": path
                })
        }
    }
    Component {
        id: bundleSheet

        BundleSheet {
            workspace: root.workspace

            onCopyWanted: text => root.copy(text)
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
            required property reportFormatInfo format

            fileName: `jobgate-report-${root.workspace.day}.${format.extension}`
            startFolder: root.workspace.root
            title: "Export the report: " + format.label
            verb: "Export"

            onChosen: path => root.exporter.save(root.workspace, format.value, path)
        }
    }
}
