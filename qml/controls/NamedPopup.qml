import QtQuick
import QtQuick.Templates as T

// A modal popup that takes the keyboard, and that a screen reader announces by its title.
T.Popup {
    id: root

    required property string title

    focus: true
    modal: true

    // Qt 6.4 gives no other way to the item that stands for a popup.
    onAboutToShow: contentItem.parent.Accessible.name = Qt.binding(() => root.title)
}
