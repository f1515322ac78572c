import QtQuick
import Jobgate.Ui

Item {
    id: root

    required property Errands errands
    required property int index
    required property var modelData
    required property bool recommended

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
            visible: root.modelData.loosensPolicy
        }
    }
    Message {
        id: detail

        message: root.modelData.detail
        width: buttons.x - x - 12
        x: 46
        y: 29
    }
    Row {
        id: buttons

        anchors.right: parent.right
        anchors.rightMargin: 12
        spacing: 8
        y: 14

        PushButton {
            iconName: "clipboard"
            text: root.modelData.loosensPolicy ? "Copy entry" : "Copy line"
            visible: root.modelData.snippet !== ""
            width: 108

            onClicked: root.errands.copy(root.modelData.snippet)
        }
        PushButton {
            primary: root.index === 0
            text: root.modelData.loosensPolicy ? "Open policy" : "Open in editor"
            visible: root.modelData.place !== undefined
            width: 124

            onClicked: root.errands.edit(root.modelData.place)
        }
    }
}
