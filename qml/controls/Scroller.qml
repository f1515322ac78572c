import QtQuick
import QtQuick.Templates as T
import Jobgate.Ui

T.ScrollBar {
    id: root

    hoverEnabled: true
    implicitHeight: 12
    implicitWidth: 12
    minimumSize: 0.06
    padding: 3
    visible: size > 0 && size < 1

    contentItem: Rectangle {
        color: root.hovered || root.pressed ? Theme.edge : Theme.buttonEdge
        radius: 3
    }
}
