import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Jobgate.Ui

// A modal dialog in the middle of the window.
NamedPopup {
    id: root

    property int preferredWidth: 520
    // Its Close button then only asks, through `closeWanted`.
    property bool guarded: false
    default property alias rows: body.data

    signal closeWanted

    anchors.centerIn: T.Overlay.overlay
    implicitHeight: implicitContentHeight + topPadding + bottomPadding
    margins: 24
    padding: 20
    topPadding: 14
    width: preferredWidth

    T.Overlay.modal: Rectangle {
        color: Theme.scrim
    }
    background: Rectangle {
        border.color: Theme.buttonEdge
        color: Theme.surface
        radius: 8
    }

    ColumnLayout {
        anchors.fill: parent
        spacing: 10
        RowLayout {
            Heading {
                elide: Text.ElideMiddle
                text: root.title
                Layout.fillWidth: true
            }
            PushButton {
                flat: true
                iconName: "x-lg"
                Accessible.name: "Close"
                Layout.rightMargin: -7

                onClicked: root.guarded ? root.closeWanted() : root.close()
            }
        }
        ColumnLayout {
            id: body

            spacing: 10
        }
    }
}
