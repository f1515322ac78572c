import QtQuick
import Jobgate.Console
import Jobgate.Ui

SelectableRow {
    id: root

    required property list<int> lefts
    required property list<int> widths
    required property jobRowInfo job
    readonly property bool warns: job.status === "ready" && job.findingCount > 0

    Accessible.name: job.name
    Accessible.description: `${Theme.tones[job.status].word}${job.venueLabel ? ", " : ""}${job.venueLabel}. ${Words.spoken(job.why)}`

    StatusLabel {
        status: root.job.status
        x: root.lefts[0]
        y: 5
    }
    Caption {
        elide: Text.ElideMiddle
        font.pixelSize: 13
        font.weight: Font.Medium
        height: root.height
        text: root.job.name
        width: root.widths[1] - 12
        x: root.lefts[1]
    }
    Caption {
        color: Theme.text2
        height: root.height
        text: root.job.team || "–"
        visible: width > 0
        width: root.widths[2] - 12
        x: root.lefts[2]
    }
    Mono {
        color: Theme.text2
        elide: Text.ElideRight
        height: root.height
        text: root.job.dataClass || "–"
        visible: width > 0
        width: root.widths[3] - 12
        x: root.lefts[3]
    }
    Icon {
        color: Theme.venues[root.job.venue].color
        name: Theme.venues[root.job.venue].icon
        visible: root.job.venueLabel !== ""
        x: root.lefts[4]
        y: 7
    }
    Caption {
        color: Theme.text2
        height: root.height
        text: root.job.venueLabel || "–"
        x: root.lefts[4] + (root.job.venueLabel ? 20 : 0)
    }
    Caption {
        color: root.job.filesOut > 0 ? Theme.text : Theme.text3
        height: root.height
        horizontalAlignment: Text.AlignRight
        text: root.job.filesOut > 0 ? root.job.filesOut : "–"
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

        color: root.job.status === "ready" && !root.warns ? Theme.text3 : Theme.text2
        height: root.height
        message: root.job.why
        width: Math.min(implicitWidth, root.lefts[6] + root.widths[6] - x - (more.visible ? more.width + 6 : 0))
        x: root.lefts[6] + (root.warns ? 19 : 0)
    }
    Tag {
        id: more

        text: "+" + (root.job.findingCount - 1)
        visible: root.job.findingCount > 1 && root.job.status !== "local"
        x: Math.ceil(reason.x + reason.width) + 6
        y: 5
    }
}
