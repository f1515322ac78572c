pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

// Approves or rejects the selected packet.
Rectangle {
    id: root

    required property PacketWriter writer
    required property WindowActions actions
    required property Preferences preferences
    required property packetInfo packet
    readonly property string path: packet.path
    readonly property bool canApprove: packet.isVerified && packet.approveObstacle === ""
    readonly property bool canReject: packet.isVerified && packet.rejectObstacle === ""
    property string chosenKey: preferences.text("reviewKey")
    readonly property string key: chosenKey || writer.usualKey
    // By packet, so that a look at another one loses nothing.
    property var drafts: new Map()

    // The keyboard should go back to the list.
    signal finished

    function decide(approves: bool): void {
        refusal.message = "";
        if (key)
            writer.review(approves, comment.text, key);
        else
            chooseKey();
    }

    function chooseKey(): void {
        actions.dialogs.show(keySheet, {});
    }

    color: Theme.panel
    implicitHeight: column.height + 27

    onPathChanged: {
        comment.text = drafts.get(path) ?? "";
        refusal.message = "";
    }
    onVisibleChanged: {
        if (visible && !chosenKey)
            writer.findUsualKey();
    }

    Connections {
        function onRefused(path: string, message: string): void {
            if (path === root.path)
                refusal.message = message;
            else
                root.actions.toast.show(message);
        }

        function onReviewed(path: string, message: string): void {
            root.drafts.delete(path);
            root.actions.toast.show(message);
            if (path === root.path) {
                comment.clear();
                root.finished();
            }
        }

        target: root.writer
    }
    Divider {
        width: root.width
    }
    Column {
        id: column

        spacing: 10
        width: root.width - 40
        x: 24
        y: 14

        Alert {
            id: refusal

            message: ""
            width: column.width
        }
        RowLayout {
            spacing: 8
            width: column.width

            Column {
                visible: root.canReject
                Layout.preferredWidth: 240

                Row {
                    spacing: 4

                    Caption {
                        color: Theme.text3
                        height: 18
                        text: root.writer.signing ? "Signing with" : "Review with"
                    }
                    LinkButton {
                        text: root.key ? Desktop.folderName(root.key) : "your SSH key…"
                        tip: root.key ? Desktop.shortPath(root.key) : ""
                        width: Math.min(implicitWidth, 120)
                        Accessible.name: "Choose your key"
                        Accessible.description: text

                        onClicked: root.chooseKey()
                    }
                }
                Message {
                    color: Theme.text3
                    font.pixelSize: 11
                    lineHeight: 16
                    message: root.packet.approveObstacle || "Your review covers this exact version"
                    width: 240
                }
            }
            Message {
                bottomPadding: 4
                message: root.packet.rejectObstacle + "."
                visible: !root.canReject
                Layout.fillWidth: true
            }
            Field {
                id: comment

                font.pixelSize: 13
                implicitHeight: 32
                placeholderText: "Comment"
                visible: root.canReject
                Layout.fillWidth: true
                Layout.rightMargin: 4

                onTextEdited: root.drafts.set(root.path, text)
            }
            PushButton {
                enabled: root.canApprove && !root.writer.signing
                horizontalPadding: 14
                iconName: "check2"
                implicitHeight: 32
                primary: root.canApprove
                text: "Approve"

                onClicked: root.decide(true)
            }
            PushButton {
                enabled: root.canReject && !root.writer.signing
                horizontalPadding: 14
                iconName: "x-lg"
                implicitHeight: 32
                text: "Reject"
                textColor: Theme.bad

                onClicked: root.decide(false)
            }
        }
    }
    Component {
        id: keySheet

        SigningKeySheet {
            writer: root.writer

            onChosen: path => {
                root.chosenKey = path;
                root.preferences.remember("reviewKey", path);
                refusal.message = "";
            }
        }
    }
}
