import QtQuick
import Jobgate.Ui

Rectangle {
    color: Theme.line
    implicitHeight: 1
    implicitWidth: 1
}
