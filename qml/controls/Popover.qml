import QtQuick
import Jobgate.Ui

// Opens below its parent.
NamedPopup {
    dim: false
    implicitHeight: implicitContentHeight + topPadding + bottomPadding
    implicitWidth: implicitContentWidth + leftPadding + rightPadding
    margins: 8
    padding: 4
    y: Theme.controlHeight + 4

    background: Rectangle {
        border.color: Theme.buttonEdge
        color: Theme.raised
        radius: Theme.radius
    }
}
