import QtQuick
import QtQuick.Templates as T
import Jobgate.Ui

// Opens below its parent.
T.Popup {
    dim: false
    focus: true
    implicitHeight: implicitContentHeight + topPadding + bottomPadding
    implicitWidth: implicitContentWidth + leftPadding + rightPadding
    margins: 8
    modal: true
    padding: 4
    y: Theme.controlHeight + 4

    background: Rectangle {
        border.color: Theme.buttonEdge
        color: Theme.raised
        radius: Theme.radius
    }
}
