import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Jobgate.Ui

// A column that scrolls, and keeps the control that has the keyboard in view.
// Put a Repeater whose model changes in a Column: Qt 6.4's nested layouts keep pointers to its deleted items.
Flickable {
    id: root

    property int inset: 20
    property alias topInset: column.y
    property alias spacing: column.spacing
    default property alias rows: column.data
    readonly property Item focusedItem: Window.activeFocusItem

    function scrollBy(distance: real): void {
        contentY = Math.max(0, Math.min(contentY + distance, contentHeight - height));
    }

    boundsBehavior: Flickable.StopAtBounds
    clip: true
    contentHeight: column.implicitHeight + column.y + inset
    pixelAligned: true

    T.ScrollBar.vertical: Scroller {}

    onFocusedItemChanged: {
        let ancestor = focusedItem;
        while (ancestor && ancestor !== column)
            ancestor = ancestor.parent;
        if (!ancestor)
            return;
        const top = focusedItem.mapToItem(root, 0, 0).y;
        scrollBy(top < 0 ? top - inset : Math.max(0, top + focusedItem.height + inset - height));
    }

    ColumnLayout {
        id: column

        width: root.width - 2 * root.inset
        x: root.inset
        y: 18
    }
}
