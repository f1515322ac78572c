pragma ComponentBehavior: Bound

import QtQuick
import Jobgate.Console
import Jobgate.Ui

Box {
    id: root

    required property list<gateInfo> gates

    implicitHeight: 48

    Repeater {
        model: root.gates

        Item {
            id: gate

            required property int index
            required property gateInfo modelData

            height: root.height
            width: root.width / root.gates.length
            x: Math.round(index * width)

            Divider {
                height: parent.height
                visible: gate.index > 0
            }
            Caption {
                color: Theme.text3
                font.pixelSize: 11
                text: gate.modelData.name
                x: 11
                y: 8
            }
            StatusLabel {
                status: gate.modelData.failed ? "blocked" : gate.modelData.passed ? "ready" : "waived"
                text: gate.modelData.text
                x: 11
                y: 23
            }
        }
    }
}
