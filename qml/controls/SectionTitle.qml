import QtQuick
import QtQuick.Layouts
import Jobgate.Ui

// A title, and a note at the far end of its line.
RowLayout {
    id: root

    property alias title: heading.text
    property alias note: aside.text
    property alias color: heading.color
    property int size: 13

    spacing: 8

    Heading {
        id: heading

        font.pixelSize: root.size
        Layout.preferredHeight: 20
    }
    Caption {
        id: aside

        color: Theme.text3
        horizontalAlignment: Text.AlignRight
        Layout.fillWidth: true
    }
}
