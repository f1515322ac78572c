pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

// On one line where it fits, else on two.
Item {
    id: root

    required property BoardList jobs
    readonly property SearchField searchField: search
    readonly property bool wraps: statuses.implicitWidth + menus.implicitWidth + skipped.implicitWidth + 190 > width

    signal searchFinished

    implicitHeight: menus.y + Theme.controlHeight

    Segments {
        id: statuses

        choices: [{
                "value": "",
                "label": "All",
                "count": root.jobs.total
            }, ...Array.from(root.jobs.statusChoices, choice => ({
                        "value": choice.value,
                        "count": choice.count,
                        "label": Theme.tones[choice.value].word
                    }))]
        value: root.jobs.status

        onChosen: value => root.jobs.status = value
    }
    RowLayout {
        id: menus

        spacing: 2
        x: root.wraps ? 0 : statuses.width + 6
        y: root.wraps ? Theme.controlHeight + 6 : 0

        FilterButton {
            allLabel: "All venues"
            options: root.jobs.venueChoices
            title: "Venue"
            value: root.jobs.venue

            onChosen: value => root.jobs.venue = value
        }
        FilterButton {
            allLabel: "All teams"
            options: root.jobs.teamChoices
            title: "Team"
            value: root.jobs.team

            onChosen: value => root.jobs.team = value
        }
        FilterButton {
            allLabel: "All rules"
            options: root.jobs.ruleChoices
            title: "Rule"
            value: root.jobs.rule

            onChosen: value => root.jobs.rule = value
        }
    }
    LinkButton {
        id: skipped

        text: Words.counted(root.jobs.skippedCount, "file") + " skipped"
        visible: root.jobs.skippedCount > 0
        x: (root.wraps ? root.width : search.x - 16) - width
        y: menus.y + 5

        onClicked: skippedSheet.open()
    }
    SearchField {
        id: search

        anchors.right: parent.right
        list: root.jobs
        placeholderText: "Search jobs"
        width: Math.min(208, root.width - (root.wraps ? statuses.width + 12 : menus.x + menus.width + skipped.width + 28))

        onFinished: root.searchFinished()
    }
    Sheet {
        id: skippedSheet

        objectName: "skippedSheet"
        preferredWidth: 640
        title: skipped.text

        Message {
            message: "These files were not taken for jobs, so nothing in them was judged."
            Layout.fillWidth: true
        }
        PlainList {
            id: files

            focus: true
            implicitHeight: Math.min(count, 14) * Theme.rowHeight
            model: skippedSheet.visible ? root.jobs.skippedCount : 0
            Accessible.name: "Skipped files"
            Layout.fillWidth: true

            delegate: Item {
                id: row

                required property int index
                readonly property skippedInfo file: root.jobs.skippedFile(index)

                height: Theme.rowHeight
                width: files.width

                Divider {
                    width: parent.width
                }
                RowLayout {
                    anchors.fill: parent
                    anchors.rightMargin: 12
                    spacing: 16

                    Mono {
                        text: row.file.path
                        Layout.fillWidth: true
                    }
                    Caption {
                        color: Theme.text3
                        text: Words.spoken(row.file.reason)
                    }
                }
            }
        }
    }
}
