import QtQuick
import Jobgate.Ui

Rectangle {
    required property bool focused

    border.color: focused ? Theme.accent : Theme.edge
    border.width: focused ? 2 : 1
    color: Theme.surface
    radius: Theme.radius
}
