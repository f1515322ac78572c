import QtQuick
import Jobgate.Console
import Jobgate.Ui

Meter {
    required property Workspace workspace

    limit: workspace.jobsToDo
    text: workspace.jobsToDo > 0 ? `Checking ${workspace.jobsDone} of ${workspace.jobsToDo}` : "Looking for cards"
    value: workspace.jobsDone
}
