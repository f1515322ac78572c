import QtQuick
import QtQuick.Layouts
import Jobgate.Ui

// A row of Change review: a change, a flip, a file, a line of the diff, or the link that opens a long section.
Item {
    id: root

    required property RowView view
    required property int inset
    required property int index
    required property string kind
    required property string heading
    required property string aside
    required property bool last
    required property string label
    required property string remark
    required property string before
    required property string after
    readonly property bool isChange: kind === "widens" || kind === "narrows"
    readonly property bool isLine: kind === "same" || kind === "added" || kind === "removed"
    readonly property bool isFile: kind === "exposed" || kind === "withheld"
    readonly property bool isBoxed: isChange || isLine

    function word(status: string): string {
        return Theme.tones[status]?.word ?? "Ignored";
    }

    height: row.y + row.height
    width: view.width

    RowLayout {
        height: 20
        spacing: 12
        visible: root.heading !== ""
        width: row.width
        x: root.inset
        y: 16

        Heading {
            color: Theme.text2
            font.pixelSize: 12
            text: root.heading
        }
        Mono {
            color: Theme.text3
            font.family: root.isLine ? Theme.mono : Theme.sans
            horizontalAlignment: Text.AlignRight
            text: root.aside
            Layout.fillWidth: true
        }
    }
    BoxSlice {
        anchors.fill: row
        first: root.heading !== ""
        last: root.last
        visible: root.isBoxed

        Rectangle {
            color: Theme.tones[root.kind === "added" ? "ready" : "blocked"].tint
            height: code.height
            visible: root.kind === "added" || root.kind === "removed"
            width: parent.width
            y: code.y
        }
    }
    SelectableRow {
        id: row

        divided: root.isChange && !root.last
        height: root.isChange ? note.y + note.height + 6 : root.isLine ? code.y + code.height + (root.last ? 4 : 0) : 24
        index: root.index
        opensOnClick: true
        radius: root.isBoxed ? 0 : 4
        showsSelection: root.view.activeFocus
        view: root.view
        width: root.width - 2 * root.inset
        x: root.inset
        y: root.heading ? (root.isBoxed ? 42 : 38) : 0
        Accessible.name: {
            if (root.kind === "flip")
                return `${root.label}: from ${root.word(root.before)} to ${root.word(root.after)}`;
            if (root.isChange)
                return `${direction.text}: ${root.label}. ${Words.spoken(root.remark)}`;
            if (root.isLine)
                return `Line ${root.remark}${root.kind === "same" ? "" : " " + root.kind}: ${root.label}`;
            return root.isFile ? `${root.kind === "exposed" ? "Newly visible" : "No longer visible"}: ${root.label}` : root.label;
        }

        Item {
            visible: root.isChange

            IconTag {
                id: direction

                iconName: root.kind === "widens" ? "arrows-angle-expand" : "arrows-angle-contract"
                text: root.kind === "widens" ? "Widens" : "Narrows"
                tone: root.kind === "widens" ? "warning" : "ready"
                width: 74
                x: 12
                y: 8
            }
            Mono {
                height: 18
                text: root.label
                width: row.width - x - 12
                x: 94
                y: 8
                Accessible.ignored: true
            }
            Caption {
                id: note

                color: Theme.text3
                maximumLineCount: 4
                text: root.isChange ? Words.spoken(root.remark) : ""
                width: row.width - 24
                wrapMode: Text.Wrap
                x: 12
                y: 30
                Accessible.ignored: true
            }
        }
        RowLayout {
            anchors.fill: parent
            anchors.leftMargin: row.selected ? 6 : 0
            spacing: 8
            visible: !root.isBoxed

            Icon {
                color: root.kind === "exposed" ? Theme.warn : Theme.text3
                name: !root.isFile ? "" : root.kind === "exposed" ? "eye" : "eye-slash"
            }
            Caption {
                color: root.kind === "more" ? Theme.accent : root.kind === "withheld" ? Theme.text2 : Theme.text
                elide: Text.ElideMiddle
                font.family: root.isFile ? Theme.mono : Theme.sans
                font.weight: root.kind === "flip" ? Font.Medium : Font.Normal
                text: root.label
                Accessible.ignored: true
                Layout.fillWidth: true
            }
            Caption {
                color: Theme.text3
                text: root.word(root.before)
                visible: root.kind === "flip"
                Accessible.ignored: true
            }
            Icon {
                color: Theme.text3
                name: root.kind === "flip" ? "arrow-right" : ""
                size: 12
            }
            StatusLabel {
                status: root.after in Theme.tones ? root.after : "waived"
                text: root.word(root.after)
                visible: root.kind === "flip"
                Layout.preferredWidth: 66
            }
        }
        Item {
            visible: root.isLine

            Mono {
                color: Theme.text3
                font.pixelSize: 11
                height: Theme.sourceLineHeight
                horizontalAlignment: Text.AlignRight
                text: root.isLine ? root.remark : ""
                width: 30
                y: code.y
                Accessible.ignored: true
            }
            Mono {
                color: root.kind === "added" ? Theme.good : Theme.bad
                height: Theme.sourceLineHeight
                text: root.kind === "added" ? "+" : root.kind === "removed" ? "−" : ""
                x: 37
                y: code.y
                Accessible.ignored: true
            }
            Mono {
                id: code

                bottomPadding: 2
                elide: Text.ElideRight
                maximumLineCount: 40
                text: root.isLine ? root.label : ""
                topPadding: 2
                width: row.width - x - 8
                wrapMode: Text.Wrap
                x: 52
                y: root.heading ? 4 : 0
                Accessible.ignored: true
            }
        }
    }
}
