import QtQuick
import QtQuick.Layouts
import Jobgate.Ui

// Stands in for content that is not there: what happened, and the buttons that lead on.
ColumnLayout {
    id: root

    required property string iconName
    required property string title
    property string detail
    property color iconColor: Theme.text3
    default property alias buttons: actions.data

    spacing: 8

    Icon {
        color: root.iconColor
        name: root.iconName
        size: 28
        Layout.alignment: Qt.AlignHCenter
        Layout.bottomMargin: 4
    }
    Heading {
        horizontalAlignment: Text.AlignHCenter
        text: root.title
        Layout.fillWidth: true
    }
    Message {
        font.pixelSize: 13
        horizontalAlignment: Text.AlignHCenter
        message: root.detail
        visible: message !== ""
        Layout.fillWidth: true
    }
    Row {
        id: actions

        spacing: 8
        Layout.alignment: Qt.AlignHCenter
        Layout.topMargin: 8
    }
}
