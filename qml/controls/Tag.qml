import QtQuick
import Jobgate.Ui

Rectangle {
    id: root

    property alias text: label.text
    property color textColor: Theme.text2

    color: Theme.dark ? Theme.line : Theme.chrome
    implicitHeight: 18
    implicitWidth: Math.max(18, Math.ceil(label.implicitWidth) + 12)
    radius: 4

    Caption {
        id: label

        anchors.centerIn: parent
        color: root.textColor
        font.pixelSize: 11
        font.weight: Font.Medium
    }
}
