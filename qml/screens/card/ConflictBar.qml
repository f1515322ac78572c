import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

// What a change on disk has done to a draft, and the ways to settle it.
Rectangle {
    id: root

    required property CardDraft draft

    color: Theme.warnTint
    implicitHeight: row.implicitHeight + 16
    radius: Theme.radius
    visible: draft.loaded && draft.conflict !== ""

    RowLayout {
        id: row

        spacing: 8
        width: root.width - 20
        x: 12
        y: 8

        FindingLine {
            color: Theme.text
            message: root.draft.conflict
            tone: "warning"
            Accessible.role: Accessible.AlertMessage
            Layout.fillWidth: true
        }
        PushButton {
            text: "Take theirs"
            visible: root.draft.file === CardDraft.Readable

            onClicked: root.draft.resolve(false)
        }
        PushButton {
            text: root.draft.file === CardDraft.Gone ? "Write it again" : "Keep mine"
            visible: root.draft.file !== CardDraft.Broken

            onClicked: root.draft.resolve(true)
        }
    }
}
