pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Jobgate.Ui

// Opens a list of choices, each `{value, label}` with an optional `count` and `icon`.
PushButton {
    id: root

    required property var choices
    property string value
    property bool showsCounts: true
    property int menuWidth: 260

    signal chosen(string value)

    function pick(index: int): void {
        menu.close();
        chosen(choices[index].value);
    }

    down: pressed || menu.visible
    opensMenu: true
    Accessible.role: Accessible.ButtonMenu

    onClicked: menu.open()

    Popover {
        id: menu

        title: "Choices"

        PlainList {
            id: list

            anchors.fill: parent
            focus: true
            highlightMoveDuration: 0
            implicitHeight: Math.min(count, 13) * Theme.rowHeight
            implicitWidth: root.menuWidth
            // By index, so that new counts leave the entries, and a click that has begun, in place.
            model: menu.visible ? root.choices.length : 0

            Accessible.name: menu.title

            delegate: Pressable {
                id: entry

                required property int index
                readonly property var choice: root.choices[index] ?? {}

                focusPolicy: Qt.NoFocus
                horizontalPadding: 8
                text: choice.label ?? ""
                width: list.width
                Accessible.role: Accessible.MenuItem

                background: Rectangle {
                    color: entry.ListView.isCurrentItem ? Theme.selected : entry.hovered ? Theme.hover : "transparent"
                    radius: 4
                }
                contentItem: RowLayout {
                    spacing: 8

                    Icon {
                        name: entry.choice.value === root.value ? "check2" : entry.choice.icon ?? ""
                        visible: true
                        Layout.preferredHeight: 14
                        Layout.preferredWidth: 14
                    }
                    Caption {
                        elide: Text.ElideMiddle
                        text: entry.text
                        Accessible.ignored: true
                        Layout.fillWidth: true
                    }
                    Caption {
                        color: Theme.text3
                        text: root.showsCounts ? entry.choice.count ?? "" : ""
                    }
                }

                onClicked: root.pick(index)
            }
        }

        onOpened: list.currentIndex = Math.max(0, root.choices.findIndex(choice => choice.value === root.value))
    }
}
