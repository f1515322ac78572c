import QtQuick
import Jobgate.Console
import Jobgate.Ui

Rectangle {
    id: root

    required property Workspace workspace
    readonly property string text: workspace.jobsToDo > 0 ? `Checking ${workspace.jobsDone} of ${workspace.jobsToDo}` : "Looking for cards"

    color: Theme.line
    implicitHeight: 4
    radius: 2
    Accessible.role: Accessible.ProgressBar
    Accessible.name: text

    Rectangle {
        color: Theme.accent
        height: parent.height
        radius: 2
        width: parent.width * Math.min(1, root.workspace.jobsDone / Math.max(1, root.workspace.jobsToDo))
    }
}
