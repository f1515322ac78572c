import QtQuick
import QtQuick.Templates as T
import Jobgate.Ui

T.SplitView {
    handle: Rectangle {
        id: grip

        color: T.SplitHandle.hovered || T.SplitHandle.pressed ? Theme.accent : Theme.line
        implicitWidth: 1

        containmentMask: Item {
            height: grip.height
            width: 7
            x: -2
        }
    }
}
