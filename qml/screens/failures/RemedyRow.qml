import QtQuick
import Jobgate.Console
import Jobgate.Ui

Item {
    id: root

    required property int index
    required property remedyInfo modelData
    required property bool recommended
    // A sentence that follows the detail.
    required property string impact
    readonly property string label: ({
            [RemedyAction.EditCard]: "Edit card…",
            [RemedyAction.OpenEditor]: "Open in editor",
            [RemedyAction.EditText]: "Edit the text…",
            [RemedyAction.MoveJob]: "Move job…",
            [RemedyAction.DraftException]: "Draft exception…",
            [RemedyAction.ShowBan]: "Show the ban",
            [RemedyAction.DraftPolicyEdit]: "Draft policy edit…"
        })[modelData.action]

    signal taken

    height: detail.y + detail.height + 9

    Divider {
        visible: root.index > 0
        width: parent.width
    }
    Tag {
        color: root.index === 0 ? Theme.selected : Theme.line
        height: 22
        radius: 11
        text: root.index + 1
        textColor: root.index === 0 ? Theme.accent : Theme.text2
        width: 22
        x: 12
        y: 17
    }
    Row {
        spacing: 8
        x: detail.x
        y: 10

        Heading {
            font.pixelSize: 13
            height: 18
            text: root.modelData.title
        }
        Tag {
            color: Theme.selected
            text: "Recommended"
            textColor: Theme.accent
            visible: root.recommended
        }
        Tag {
            text: "Needs a reason"
            visible: root.modelData.loosensPolicy && root.modelData.action !== RemedyAction.ShowBan
        }
    }
    Message {
        id: detail

        message: `${root.modelData.detail} ${root.impact}`.trim()
        width: button.x - x - 12
        x: 46
        y: 29
    }
    PushButton {
        id: button

        anchors.right: parent.right
        anchors.rightMargin: 12
        primary: root.index === 0
        text: root.label
        width: 148
        y: 14

        onClicked: root.taken()
    }
}
