import QtQuick
import QtQuick.Templates as T
import Jobgate.Ui

T.ToolTip {
    id: root

    closePolicy: T.Popup.NoAutoClose
    delay: 600
    horizontalPadding: 8
    implicitHeight: Math.ceil(implicitContentHeight) + 9
    implicitWidth: Math.min(560, Math.ceil(implicitContentWidth) + leftPadding + rightPadding)
    margins: 6
    visible: true
    y: -height - 6

    background: Rectangle {
        color: Theme.text
        radius: 4
    }
    contentItem: Caption {
        color: Theme.surface
        elide: Text.ElideNone
        text: root.text
        wrapMode: Text.Wrap
    }
}
