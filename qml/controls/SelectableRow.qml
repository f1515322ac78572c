import QtQuick
import Jobgate.Ui

Rectangle {
    id: root

    required property int index
    required property RowView view
    property bool opensOnClick: false
    property bool showsSelection: true
    readonly property bool selected: showsSelection && index === view.rows.currentRow

    function choose(): void {
        view.rows.select(index);
        view.forceActiveFocus();
    }

    color: selected ? Theme.selected : pointer.containsMouse ? Theme.hover : "transparent"
    height: Theme.rowHeight
    width: view.width
    Accessible.role: Accessible.ListItem
    Accessible.focused: selected && view.activeFocus
    Accessible.selectable: true
    Accessible.selected: selected
    Accessible.onPressAction: choose()

    MouseArea {
        id: pointer

        anchors.fill: parent
        hoverEnabled: true

        onClicked: {
            if (root.opensOnClick)
                root.view.activated();
        }
        onDoubleClicked: {
            if (!root.opensOnClick)
                root.view.activated();
        }
        onPressed: root.choose()
    }
    Divider {
        anchors.bottom: parent.bottom
        width: parent.width
    }
    Rectangle {
        color: root.view.activeFocus ? Theme.accent : Theme.edge
        height: parent.height
        visible: root.selected
        width: 2
    }
}
