pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

// Picks the SSH key that signs reviews. Only `ssh-keygen` ever reads it.
Sheet {
    id: root

    required property PacketWriter writer

    signal chosen(string path)

    // Takes an absolute path, or one that starts with `~`.
    function goTo(path: string): void {
        files.typed = path.replace(/^~/, () => writer.home).replace(/^\//, "");
    }

    function take(): void {
        const path = files.currentPath();
        if (path.endsWith("/")) {
            files.typed = path;
        } else if (path !== "") {
            chosen("/" + path);
            close();
        }
    }

    preferredWidth: 560
    title: "Choose the key that signs your reviews"

    Component.onCompleted: goTo(writer.keyFolder)

    FileList {
        id: files
    }
    Message {
        bottomPadding: 6
        message: "It must be an allowed signer's, and not the packet's author's. Jobgate never sees a passphrase: such a key signs once `ssh-add` has unlocked it."
        Layout.fillWidth: true
    }
    RowLayout {
        spacing: 8

        PushButton {
            iconName: "arrow-up"
            tip: "Parent folder"

            onClicked: files.goUp()
        }
        Field {
            focus: true
            mono: true
            text: "/" + files.typed
            Accessible.name: "Path of the key"
            Layout.fillWidth: true

            onAccepted: root.take()
            onTextEdited: root.goTo(text)
            Keys.onDownPressed: list.step(1)
            Keys.onUpPressed: list.step(-1)
        }
    }
    Box {
        implicitHeight: 7 * Theme.rowHeight + 1
        Layout.fillWidth: true

        RowView {
            id: list

            anchors.fill: parent
            anchors.margins: 1
            rows: files
            Accessible.name: "Files"

            delegate: SelectableRow {
                id: row

                required property pathInfo file

                opensOnClick: true
                view: list
                Accessible.name: row.file.name

                Mono {
                    anchors.fill: parent
                    leftPadding: 12
                    rightPadding: 12
                    text: row.file.name
                    Accessible.ignored: true
                }
            }

            onActivated: root.take()
        }
    }
}
