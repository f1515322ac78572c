import QtQuick
import Jobgate.Ui

Tag {
    border.color: Theme.buttonEdge
    color: Theme.panel
}
