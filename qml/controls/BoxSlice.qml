import QtQuick
import Jobgate.Ui

// One row's part of a Box that spans several rows of a virtual list.
Item {
    id: root

    required property bool first
    required property bool last
    default property alias content: inside.data

    clip: true

    Box {
        anchors.fill: parent
        anchors.bottomMargin: root.last ? 0 : -2 * radius
        anchors.topMargin: root.first ? 0 : -2 * radius

        Item {
            id: inside

            height: root.height
            width: root.width
            y: -parent.y
        }
    }
}
