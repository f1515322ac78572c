import QtQuick
import Jobgate.Ui

// One line of plain text.
Text {
    color: Theme.text
    elide: Text.ElideRight
    font.family: Theme.sans
    font.pixelSize: 12
    // Also for text that is read from the right, so that columns stay straight.
    horizontalAlignment: Text.AlignLeft
    textFormat: Text.PlainText
    verticalAlignment: Text.AlignVCenter
    Accessible.role: Accessible.StaticText
    Accessible.name: text
}
