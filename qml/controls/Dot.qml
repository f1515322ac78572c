import QtQuick
import Jobgate.Ui

// Marks what has unsaved edits.
Rectangle {
    color: Theme.accent
    implicitHeight: 6
    implicitWidth: 6
    radius: 3
}
