import QtQuick
import QtQuick.Layouts
import Jobgate.Ui

Item {
    id: root

    required property Errands errands
    required property int index
    required property var modelData
    required property bool recommended

    implicitHeight: Math.max(56, row.implicitHeight + 18)

    Divider {
        visible: root.index > 0
        width: parent.width
    }
    RowLayout {
        id: row

        anchors.verticalCenter: parent.verticalCenter
        spacing: 12
        width: parent.width - 24
        x: 12

        Tag {
            color: root.index === 0 ? Theme.selected : Theme.line
            implicitHeight: 22
            implicitWidth: 22
            radius: 11
            text: root.index + 1
            textColor: root.index === 0 ? Theme.accent : Theme.text2
        }
        ColumnLayout {
            spacing: 1

            Row {
                spacing: 8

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
                message: root.modelData.detail
                Layout.fillWidth: true
            }
        }
        PushButton {
            iconName: "clipboard"
            text: root.modelData.loosensPolicy ? "Copy entry" : "Copy line"
            visible: root.modelData.snippet !== ""
            Layout.preferredWidth: 108
            Layout.rightMargin: -4

            onClicked: root.errands.copy(root.modelData.snippet)
        }
        PushButton {
            primary: root.index === 0
            text: root.modelData.loosensPolicy ? "Open policy" : "Open in editor"
            visible: root.modelData.place !== undefined
            Layout.preferredWidth: 124

            onClicked: root.errands.edit(root.modelData.place)
        }
    }
}
