import QtQuick
import QtQuick.Layouts
import Jobgate.Ui

// One step of a job's path through the decision table.
Item {
    id: root

    required property int index
    required property var modelData
    readonly property bool missed: modelData.state === "missed"
    readonly property bool decides: !missed && modelData.state !== "overruled"
    readonly property var tone: ({
            "refused": Theme.tones.blocked,
            "kept": Theme.tones.local
        })[modelData.state]

    implicitHeight: 24

    Divider {
        color: Theme.buttonEdge
        height: 10
        visible: root.index > 0
        x: 6
        y: -5
    }
    RowLayout {
        anchors.fill: parent
        spacing: 7

        Icon {
            color: root.tone?.color ?? (root.missed ? Theme.edge : Theme.text2)
            name: root.tone?.icon ?? (root.missed ? "circle" : "record-circle-fill")
            size: 13
        }
        Caption {
            color: root.missed ? Theme.text3 : Theme.text
            font.weight: root.decides ? Font.DemiBold : Font.Normal
            text: root.modelData.text
            Layout.fillWidth: true
        }
        Caption {
            color: root.decides ? Theme.text : Theme.text3
            font.strikeout: root.modelData.state === "overruled"
            text: root.modelData.outcome
        }
    }
}
