pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import Jobgate.Ui

// What every button shares. A click leaves the keyboard where it was.
T.AbstractButton {
    id: root

    property string tip

    focusPolicy: Qt.TabFocus
    hoverEnabled: true
    implicitHeight: Theme.controlHeight
    implicitWidth: implicitContentWidth + leftPadding + rightPadding
    opacity: enabled ? 1 : 0.45
    Accessible.role: Accessible.Button
    Accessible.name: text || tip
    Accessible.onPressAction: {
        if (root.enabled)
            root.clicked();
    }
    Keys.onEnterPressed: root.clicked()
    Keys.onReturnPressed: root.clicked()

    FocusRing {
        visible: root.visualFocus
    }
    // Made on demand. Qt 6.4's Loader cannot make a bound component.
    Repeater {
        model: root.tip !== "" && root.hovered && !root.down ? 1 : 0

        Item {
            Tip {
                parent: root
                text: root.tip
            }
        }
    }
}
