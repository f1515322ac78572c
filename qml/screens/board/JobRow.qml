import QtQuick
import Jobgate.Ui

SelectableRow {
    id: root

    required property var lefts
    required property var widths
    required property string status
    required property string name
    required property string team
    required property string dataClass
    required property string venue
    required property string venueLabel
    required property int filesOut
    required property string why
    required property int findingCount
    readonly property bool warns: status === "ready" && findingCount > 0

    Accessible.name: name
    Accessible.description: `${Theme.tones[status].word}, ${venueLabel}. ${Words.spoken(why)}`

    StatusLabel {
        status: root.status
        x: root.lefts[0]
        y: 5
    }
    Caption {
        elide: Text.ElideMiddle
        font.pixelSize: 13
        font.weight: Font.Medium
        height: root.height
        text: root.name
        width: root.widths[1] - 12
        x: root.lefts[1]
    }
    Caption {
        color: Theme.text2
        height: root.height
        text: root.team || "–"
        visible: width > 0
        width: root.widths[2] - 12
        x: root.lefts[2]
    }
    Mono {
        color: Theme.text2
        elide: Text.ElideRight
        height: root.height
        text: root.dataClass || "–"
        visible: width > 0
        width: root.widths[3] - 12
        x: root.lefts[3]
    }
    Icon {
        color: Theme.venues[root.venue].color
        name: Theme.venues[root.venue].icon
        x: root.lefts[4]
        y: 7
    }
    Caption {
        color: Theme.text2
        height: root.height
        text: root.venueLabel
        x: root.lefts[4] + 20
    }
    Caption {
        color: root.filesOut > 0 ? Theme.text : Theme.text3
        height: root.height
        horizontalAlignment: Text.AlignRight
        text: root.filesOut > 0 ? root.filesOut : "–"
        visible: width > 0
        width: root.widths[5] - 22
        x: root.lefts[5]
    }
    Icon {
        color: Theme.warn
        name: root.warns ? Theme.tones.warning.icon : ""
        size: 13
        x: root.lefts[6]
        y: 7
    }
    MessageLine {
        id: reason

        color: root.status === "ready" && !root.warns ? Theme.text3 : Theme.text2
        height: root.height
        message: root.why
        width: Math.min(implicitWidth, root.lefts[6] + root.widths[6] - x - (more.visible ? more.width + 6 : 0))
        x: root.lefts[6] + (root.warns ? 19 : 0)
    }
    Tag {
        id: more

        text: "+" + (root.findingCount - 1)
        visible: root.findingCount > 1 && root.status !== "local"
        x: Math.ceil(reason.x + reason.width) + 6
        y: 5
    }
}
