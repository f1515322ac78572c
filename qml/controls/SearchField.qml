import QtQuick
import Jobgate.Console
import Jobgate.Ui

Field {
    id: root

    required property WorkspaceList list

    // The keyboard should go back to the list.
    signal finished

    leftPadding: 28
    rightPadding: 30
    text: list.search

    onAccepted: finished()
    onTextEdited: list.search = text
    Keys.onDownPressed: finished()
    Keys.onEscapePressed: {
        list.search = "";
        finished();
    }

    Icon {
        anchors.verticalCenter: parent.verticalCenter
        color: Theme.text3
        name: "search"
        size: 12
        x: 10
    }
    KeyCap {
        anchors.right: parent.right
        anchors.rightMargin: 5
        anchors.verticalCenter: parent.verticalCenter
        text: "/"
        visible: root.length === 0 && !root.activeFocus
    }
    PushButton {
        anchors.right: parent.right
        flat: true
        focusPolicy: Qt.NoFocus
        iconName: "x-lg"
        tip: "Clear the search"
        visible: root.length > 0

        onClicked: root.list.search = ""
    }
}
