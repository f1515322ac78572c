pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

// Picks the SSH key that signs a packet or a review. Only `ssh-keygen` ever reads it.
Sheet {
    id: root

    required property Workspace workspace
    required property PacketWriter writer
    // What follows: `sign`, `approve`, `reject` or nothing.
    required property string verb
    required property string author
    // What was wrong with the last key; may be empty.
    required property string refusal
    // A key that is not the one wanted, such as the author's.
    required property string unwantedKey
    readonly property bool isComplete: keys.searched && !keys.writing && !pause.running && keys.current.path !== "" && !cannotReview(keys.current)

    signal chosen(string path)

    function take(): void {
        if (!isComplete)
            return;
        close();
        chosen(keys.current.path);
    }

    function cannotReview(key: keyInfo): bool {
        return verb !== "sign" && writer.isAuthorsKey(key.fingerprint, key.signsAs);
    }

    // An allowed signer's, and else any other than the unwanted one.
    function selectLikeliest(): void {
        const scores = Array.from(Array(keys.count).keys(), row => {
                keys.select(row);
                return keys.current.path === unwantedKey || cannotReview(keys.current) ? 0 : keys.current.isSigner ? 2 : 1;
            });
        keys.select(scores.indexOf(Math.max(...scores)));
        if (keys.count > 0 && cannotReview(keys.current))
            other.forceActiveFocus();
    }

    preferredWidth: 560
    title: verb === "sign" ? "Choose the key that signs this packet" : "Choose the key that signs your reviews"

    Component.onCompleted: keys.findKeys("")

    SignerForm {
        id: keys

        workspace: root.workspace

        onRowsReplaced: root.selectLikeliest()
    }
    Alert {
        message: root.refusal
        tone: "warning"
        Layout.fillWidth: true
    }
    Message {
        message: {
            const author = root.author ? `\`${root.author}\`` : "whoever made the packet";
            const rule = root.verb === "sign" ? `This is for its author, ${author}: the key that signs a packet cannot review it.` : `It must not be a key of the packet's author, ${author}.`;
            return (root.refusal ? "" : rule + " ") + "A key with a passphrase signs once `ssh-add` has unlocked it.";
        }
        Layout.fillWidth: true
    }
    Box {
        implicitHeight: Math.max(1, Math.min(6.5, keys.count)) * 36 + 2
        Layout.fillWidth: true

        RowView {
            id: list

            anchors.fill: parent
            anchors.margins: 1
            focus: true
            rows: keys
            Accessible.name: "Keys"

            delegate: SelectableRow {
                id: row

                required property keyInfo sshKey

                divided: index < list.count - 1
                height: 36
                opensOnClick: true
                view: list
                Accessible.name: Desktop.folderName(sshKey.path)
                Accessible.description: standing.text

                RowLayout {
                    anchors.fill: parent
                    anchors.leftMargin: 12
                    anchors.rightMargin: 12
                    spacing: 8

                    Icon {
                        color: row.selected ? Theme.accent : Theme.text2
                        name: "key"
                    }
                    Mono {
                        text: row.sshKey.label
                        Accessible.ignored: true
                        Layout.fillWidth: true
                    }
                    Caption {
                        id: standing

                        color: row.sshKey.isSigner && !root.cannotReview(row.sshKey) ? Theme.good : Theme.text3
                        text: root.cannotReview(row.sshKey) ? "The author's; cannot review" : row.sshKey.isSigner ? "An allowed signer" : "Not a signer yet"
                        Accessible.ignored: true
                    }
                }
            }

            onActivated: root.take()
        }
        Caption {
            anchors.fill: parent
            color: Theme.text2
            leftPadding: 12
            text: Words.spoken(keys.refusal) || "You have no SSH key yet."
            visible: keys.searched && keys.count === 0
        }
    }
    Field {
        id: other

        mono: true
        placeholderText: "Or the path of another key"
        Layout.fillWidth: true

        onAccepted: root.take()
        onTextChanged: pause.restart()
    }
    // Half a path is no fault.
    Timer {
        id: pause

        interval: 300

        onTriggered: keys.findKeys(other.text)
    }
    RowLayout {
        spacing: 8
        Layout.topMargin: 6

        PushButton {
            enabled: !keys.writing
            iconName: "plus-lg"
            text: "Make a key"
            tip: "In ~/.ssh, without a passphrase"

            onClicked: {
                keys.makeKey();
                list.forceActiveFocus();
            }
        }
        Item {
            Layout.fillWidth: true
        }
        PushButton {
            text: "Cancel"

            onClicked: root.close()
        }
        PushButton {
            enabled: root.isComplete
            primary: true
            text: root.verb ? root.verb.charAt(0).toUpperCase() + root.verb.slice(1) + " with this key" : "Use this key"

            onClicked: root.take()
        }
    }
}
