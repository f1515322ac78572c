import QtQuick
import Jobgate.Ui

Caption {
    color: Theme.text2
    font.pixelSize: 11
    font.weight: Font.Medium
    height: Theme.rowHeight
}
