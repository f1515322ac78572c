import QtQuick
import Jobgate.Ui

Rectangle {
    id: root

    required property string iconName
    property alias text: label.text
    // In the colours of a key of Theme.tones; grey if empty.
    property string tone
    readonly property color textColor: tone ? Theme.tones[tone].color : Theme.text2

    color: tone ? Theme.tones[tone].tint : Theme.dark ? Theme.line : Theme.chrome
    implicitHeight: 18
    implicitWidth: Math.ceil(label.implicitWidth) + 28
    radius: 4

    Icon {
        color: root.textColor
        name: root.iconName
        size: 11
        x: 6
        y: 4
    }
    Caption {
        id: label

        color: root.textColor
        font.pixelSize: 11
        font.weight: Font.Medium
        height: root.height
        x: 22
    }
}
