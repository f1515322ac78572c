pragma ComponentBehavior: Bound

import QtQuick
import Jobgate.Console
import Jobgate.Ui

// The dialogs that make, edit, move and bundle a job.
Item {
    id: root

    required property Workspace workspace
    required property Dialogs dialogs
    required property Toast toast
    required property Navigation navigation
    required property ClipboardActions clipboard

    signal textWanted(placeHandle place)

    function newCard(): void {
        editCard("", "");
    }

    // Opens the form on the job at a path, at one of its fields if that is given.
    function editCard(path: string, field: string): void {
        dialogs.show(cardSheet, {
                "path": path,
                "startField": field
            });
    }

    function moveJob(path: string, betterHome: string): void {
        dialogs.show(moveSheet, {
                "path": path,
                "betterHome": betterHome
            });
    }

    function bundle(path: string): void {
        dialogs.show(bundleFolderSheet, {
                "jobPath": path
            });
    }

    Component {
        id: cardSheet

        CardSheet {
            height: Math.min(820, root.dialogs.height + 24)
            workspace: root.workspace

            onTextWanted: place => root.textWanted(place)
            onWritten: path => {
                if (isNew)
                    root.navigation.jobWanted(path);
                root.toast.show("Saved `" + Desktop.printable(path) + "`");
            }
        }
    }
    Component {
        id: moveSheet

        MoveSheet {
            workspace: root.workspace

            onWritten: path => root.toast.show("`" + Desktop.printable(path) + "` now stays local")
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

            onChosen: path => root.dialogs.show(bundleSheet, {
                    "path": jobPath,
                    "folder": path
                })
        }
    }
    Component {
        id: bundleSheet

        BundleSheet {
            workspace: root.workspace

            onCopyWanted: text => root.clipboard.copy(text)
        }
    }
}
