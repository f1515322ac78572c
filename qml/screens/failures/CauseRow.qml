import QtQuick
import QtQuick.Layouts
import Jobgate.Ui

// A cause, under the title of its group if it is the group's first.
Column {
    id: root

    required property int index
    required property RowView view
    required property string kind
    required property string title
    required property string subject
    required property int jobCount
    required property string teams
    required property bool opensGroup
    required property string groupNote

    Item {
        height: 32
        visible: root.opensGroup
        width: root.view.width

        SectionTitle {
            anchors.fill: parent
            anchors.leftMargin: 16
            anchors.rightMargin: 16
            anchors.topMargin: 3
            color: Theme.text2
            note: root.groupNote
            size: 12
            title: root.kind === "warning" ? "Warnings" : Theme.tones[root.kind].word
        }
        Divider {
            anchors.bottom: parent.bottom
            width: parent.width
        }
    }
    SelectableRow {
        height: 60
        index: root.index
        view: root.view
        Accessible.name: `${root.title}: ${root.subject}`
        Accessible.description: count.text

        Icon {
            color: Theme.tones[root.kind].color
            name: Theme.tones[root.kind].icon
            x: 16
            y: 13
        }
        Line {
            y: 11

            Caption {
                font.pixelSize: 13
                font.weight: Font.Medium
                text: root.title
                Layout.fillWidth: true
            }
            Caption {
                id: count

                font.weight: Font.Medium
                text: Words.counted(root.jobCount, "job")
            }
        }
        Line {
            y: 31

            Mono {
                color: Theme.text2
                text: /^\d+$/.test(root.subject) ? "asks for " + root.subject : root.subject
                Layout.fillWidth: true
            }
            Caption {
                color: Theme.text3
                text: root.teams
                Layout.maximumWidth: 110
            }
        }
    }

    component Line: RowLayout {
        height: 18
        spacing: 12
        width: parent.width - 56
        x: 40
    }
}
