pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

// Signs, approves or rejects the selected packet, and gets whatever key that takes.
Rectangle {
    id: root

    required property PacketWriter writer
    required property Workspace workspace
    required property WindowActions actions
    required property Preferences preferences
    required property packetInfo packet
    readonly property string path: packet.path
    readonly property bool canApprove: packet.isVerified && packet.approveObstacle === ""
    readonly property bool canReject: packet.isVerified && packet.rejectObstacle === ""
    // An author and a reviewer may share a machine, so each has a key of their own.
    property string reviewKey: preferences.text("reviewKey")
    property string authorKey: preferences.text("authorKey")
    readonly property string key: reviewKey || writer.usualKey
    // By packet, so that a look at another one loses nothing.
    property var drafts: new Map()
    // What was last attempted (`sign`, `approve` or `reject`), with which key, and on which version of the packet.
    property string verb
    property string triedKey
    property string triedStatement
    property bool awaitsSigner: false

    // The keyboard should go back to the list.
    signal finished

    function attempt(wanted: string): void {
        // Whoever signs a packet can no longer review it, so someone else's is not signed unasked.
        const known = wanted !== "sign" ? key : packet.author === writer.gitUser ? authorKey || writer.usualKey : "";
        if (known)
            write(wanted, known);
        else
            chooseKey(wanted, "");
    }

    function write(wanted: string, keyPath: string): void {
        refusal.message = "";
        awaitsSigner = false;
        verb = wanted;
        triedKey = keyPath;
        triedStatement = packet.statement;
        if (wanted === "sign")
            writer.sign(keyPath);
        else
            writer.review(wanted === "approve", comment.text, keyPath);
    }

    function useKey(wanted: string, keyPath: string): void {
        if (wanted === "sign")
            authorKey = keyPath;
        else
            reviewKey = keyPath;
        preferences.remember(wanted === "sign" ? "authorKey" : "reviewKey", keyPath);
        refusal.message = "";
    }

    // Then goes on with `wanted`, unless that is empty. `why` is what was wrong with the last key.
    function chooseKey(wanted: string, why: string): void {
        actions.dialogs.show(keySheet, {
                "verb": wanted,
                "statement": packet.statement,
                "refusal": why,
                "unwantedKey": why ? triedKey : wanted === "sign" ? reviewKey : authorKey
            });
    }

    color: Theme.panel
    implicitHeight: column.height + 27

    onPathChanged: {
        if (visible && workspace.several)
            writer.askGit();
        comment.text = drafts.get(path) ?? "";
        refusal.message = "";
        awaitsSigner = false;
    }
    onVisibleChanged: {
        awaitsSigner = false;
        if (visible)
            writer.askGit();
    }

    Connections {
        function onRefused(path: string, message: string, remedy: int): void {
            if (path !== root.path || !root.visible) {
                root.actions.toast.show(message);
            } else if (remedy === PacketWriter.AnotherKey) {
                root.chooseKey(root.verb, message);
            } else {
                refusal.message = message;
                refusal.isOfUnlistedKey = remedy === PacketWriter.AddingTheKey;
                (refusal.isOfUnlistedKey ? addKey : otherKey).forceActiveFocus(Qt.TabFocusReason);
            }
        }

        function onWritten(path: string, message: string): void {
            root.actions.toast.show(message);
            if (root.verb !== "sign")
                root.drafts.delete(path);
            if (path === root.path) {
                comment.text = root.drafts.get(path) ?? "";
                root.finished();
            }
        }

        target: root.writer
    }
    Connections {
        function onSignersChanged(): void {
            if (refusal.isOfUnlistedKey)
                refusal.message = "";
        }

        target: root.writer.packets.store
    }
    Connections {
        function onSignerAdded(keyPath: string): void {
            // A hand-made packet gets its statement by being signed.
            if (root.awaitsSigner && (root.verb === "sign" || root.packet.statement === root.triedStatement))
                root.write(root.verb, keyPath);
        }

        target: root.actions.setup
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

            property bool isOfUnlistedKey: false

            message: ""
            tone: isOfUnlistedKey ? "warning" : "blocked"
            width: column.width

            onVisibleChanged: {
                if (!visible && root.visible && (addKey.activeFocus || otherKey.activeFocus))
                    root.finished();
            }

            PushButton {
                id: addKey

                iconName: "person-check"
                text: "Add it as a signer…"
                visible: refusal.isOfUnlistedKey

                onClicked: {
                    root.awaitsSigner = true;
                    root.actions.setup.addSigner(root.triedKey, root.verb === "sign" ? "" : root.packet.author);
                }
            }
            PushButton {
                id: otherKey

                iconName: "key"
                text: "Use another key…"

                onClicked: root.chooseKey(root.verb, "")
            }
        }
        RowLayout {
            spacing: 8
            width: column.width

            Column {
                visible: root.canReject
                Layout.preferredWidth: root.canApprove ? 200 : 240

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

                        onClicked: root.chooseKey("", "")
                    }
                }
                Message {
                    color: Theme.text3
                    font.pixelSize: 11
                    lineHeight: 16
                    message: root.packet.approveObstacle || "Your review covers this exact version"
                    width: root.canApprove ? 200 : 240
                }
            }
            Message {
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
            Caption {
                color: root.packet.isShortOfApprovals ? Theme.text2 : Theme.good
                font.weight: Font.Medium
                text: root.packet.approvals
                visible: text !== ""
                Layout.rightMargin: 4
            }
            PushButton {
                enabled: root.canApprove && !root.writer.signing
                horizontalPadding: 14
                iconName: "check2"
                implicitHeight: 32
                primary: root.canApprove && root.packet.review === "awaiting" && !root.packet.supersededBy && !root.packet.mergedInto && !root.packet.isJobClosed && !root.packet.noLongerApplies
                text: "Approve"

                onClicked: root.attempt("approve")
            }
            PushButton {
                enabled: root.canReject && !root.writer.signing
                horizontalPadding: 14
                iconName: "x-lg"
                implicitHeight: 32
                text: "Reject"
                textColor: Theme.bad

                onClicked: root.attempt("reject")
            }
        }
    }
    Component {
        id: keySheet

        SigningKeySheet {
            required property string statement

            author: root.packet.author
            workspace: root.actions.here
            writer: root.writer

            onChosen: path => {
                root.useKey(verb, path);
                if (verb !== "" && root.packet.statement === statement)
                    root.write(verb, path);
            }
        }
    }
}
