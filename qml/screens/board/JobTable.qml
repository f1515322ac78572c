pragma ComponentBehavior: Bound

import QtQuick
import Jobgate.Console
import Jobgate.Ui

Item {
    id: root

    required property BoardList jobs
    readonly property RowView view: rows
    readonly property list<string> titles: ["Status", "Job", "Team", "Data class", "Venue", "Files out", "Why"]
    // Narrow tables drop the columns that the inspector and the filters also give.
    readonly property list<int> widths: {
        const fixed = [88, Math.round(Math.max(160, width * 0.18)), width < 780 ? 0 : Math.round(width * 0.078), width < 960 ? 0 : 116, 148, width < 700 ? 0 : 76];
        return [...fixed, width - 40 - fixed.reduce((sum, one) => sum + one, 0)];
    }
    readonly property list<int> lefts: Array.from(widths, (one, column) => Array.from(widths).slice(0, column).reduce((sum, other) => sum + other, 24))

    signal activated

    Rectangle {
        id: head

        color: Theme.panel
        height: Theme.rowHeight + 1
        width: parent.width

        Divider {
            width: parent.width
        }
        Divider {
            anchors.bottom: parent.bottom
            width: parent.width
        }
        Repeater {
            model: root.titles

            Pressable {
                id: title

                required property int index
                required property string modelData
                readonly property bool sorts: root.jobs.sortColumn === index

                text: modelData
                visible: width > 0
                width: root.widths[index]
                x: root.lefts[index]
                y: 1
                Accessible.name: "Sort by " + modelData

                contentItem: Row {
                    leftPadding: title.index === 5 ? 8 : 0

                    ColumnTitle {
                        color: title.sorts || title.hovered ? Theme.text : Theme.text2
                        text: title.text
                        Accessible.ignored: true
                    }
                    Icon {
                        anchors.verticalCenter: parent.verticalCenter
                        color: Theme.text
                        name: !title.sorts ? "" : root.jobs.reversed ? "arrow-up-short" : "arrow-down-short"
                        size: 16
                    }
                }

                onClicked: root.jobs.sortBy(index)
            }
        }
    }
    RowView {
        id: rows

        anchors.fill: parent
        anchors.topMargin: head.height
        focus: true
        rows: root.jobs
        Accessible.name: "Jobs"

        delegate: JobRow {
            lefts: root.lefts
            view: rows
            widths: root.widths
        }

        onActivated: root.activated()
    }
    Notice {
        anchors.centerIn: rows
        iconName: "search"
        title: "No job matches"
        visible: root.jobs.count === 0
        width: 320

        PushButton {
            text: "Clear filters"

            onClicked: root.jobs.clearFilters()
        }
    }
}
