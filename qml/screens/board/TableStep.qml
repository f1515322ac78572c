import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

// One step of a job's path through the decision table.
Item {
    id: root

    required property int index
    required property stepInfo modelData
    readonly property bool missed: modelData.state === StepState.Missed
    readonly property bool decides: !missed && modelData.state !== StepState.Overruled
    readonly property string tone: modelData.state === StepState.Refused ? "blocked" : modelData.state === StepState.Kept ? "local" : ""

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
            color: Theme.tones[root.tone]?.color ?? (root.missed ? Theme.edge : Theme.text2)
            name: Theme.tones[root.tone]?.icon ?? (root.missed ? "circle" : "record-circle-fill")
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
            font.strikeout: root.modelData.state === StepState.Overruled
            text: root.modelData.outcome
        }
    }
}
