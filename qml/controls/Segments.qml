pragma ComponentBehavior: Bound

import QtQuick
import Jobgate.Ui

// One of a few choices, each `{value, label}` with an optional `count`.
Rectangle {
    id: root

    required property var choices
    required property string value

    signal chosen(string value)

    color: Theme.chrome
    implicitHeight: Theme.controlHeight
    implicitWidth: row.implicitWidth
    radius: Theme.radius

    Row {
        id: row

        Repeater {
            // By index, so that new counts leave the buttons, and the focus, in place.
            model: root.choices.length

            PushButton {
                required property int index
                readonly property var choice: root.choices[index]

                flat: true
                highlighted: choice.value === root.value
                suffix: choice.count === undefined ? "" : choice.count
                text: choice.label
                Accessible.role: Accessible.RadioButton
                Accessible.checkable: true
                Accessible.checked: highlighted

                onClicked: root.chosen(choice.value)
            }
        }
    }
}
