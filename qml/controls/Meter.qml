import QtQuick
import Jobgate.Ui

// How much of a whole has been done or used; `text` says the same in words.
Rectangle {
    id: root

    required property real value
    required property real limit
    required property string text
    property color fill: Theme.accent

    color: Theme.line
    implicitHeight: 4
    radius: 2
    Accessible.role: Accessible.ProgressBar
    Accessible.name: text

    Rectangle {
        color: root.fill
        height: parent.height
        radius: 2
        width: parent.width * Math.min(1, root.value / Math.max(1, root.limit))
    }
}
