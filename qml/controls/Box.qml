import QtQuick
import Jobgate.Ui

// A rounded frame. Its outline is drawn last, over the square corners of what it holds.
Rectangle {
    id: root

    color: Theme.surface
    radius: Theme.radius

    Rectangle {
        anchors.fill: parent
        border.color: Theme.line
        color: "transparent"
        radius: root.radius
        z: 1
    }
}
