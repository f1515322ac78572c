import QtQuick
import Jobgate.Ui

Pressable {
    id: root

    property bool mono: false

    implicitHeight: 18

    contentItem: Caption {
        color: Theme.accent
        elide: root.mono ? Text.ElideLeft : Text.ElideRight
        font.family: root.mono ? Theme.mono : Theme.sans
        font.underline: root.hovered
        text: root.text
        Accessible.ignored: true
    }

    HoverHandler {
        cursorShape: Qt.PointingHandCursor
    }
}
