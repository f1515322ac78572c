import QtQuick
import Jobgate.Ui

Row {
    id: root

    // A key of Theme.tones.
    required property string status
    property string text: tone.word
    readonly property var tone: Theme.tones[status]

    spacing: 6

    Icon {
        anchors.verticalCenter: parent.verticalCenter
        color: root.tone.color
        name: root.tone.icon
        size: 13
    }
    Caption {
        color: root.tone.color
        font.weight: Font.Medium
        height: 18
        text: root.text
    }
}
