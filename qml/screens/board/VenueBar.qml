pragma ComponentBehavior: Bound

import QtQuick
import Jobgate.Console
import Jobgate.Ui

// Jobs by where they run, then those that cannot yet: a cell for each while cells fit, else a span for each kind. The
// legend filters the table.
Item {
    id: root

    required property BoardList jobs
    readonly property list<choice> venues: jobs.venueChoices
    readonly property list<venueGroup> groups: jobs.venueGroups
    readonly property int groupGap: 8
    readonly property bool hasCells: width / jobs.total >= 8
    // A span is this much wider than its share, so that one job among thousands still shows.
    readonly property int spanMinimum: hasCells ? 0 : 6
    readonly property real jobWidth: (width + 2 - (groups.length - 1) * groupGap - Array.from(venues).filter(venue => venue.count > 0).length * spanMinimum) / Math.max(1, jobs.total)

    implicitHeight: legend.y + legend.height

    Row {
        spacing: root.groupGap

        Repeater {
            model: root.groups

            Column {
                id: section

                required property venueGroup modelData

                spacing: 6

                Row {
                    height: 18
                    spacing: 4
                    width: spans.width

                    Caption {
                        id: total

                        font.weight: Font.DemiBold
                        opacity: implicitWidth <= spans.width ? 1 : 0
                        text: section.modelData.count
                    }
                    Caption {
                        color: Theme.text2
                        text: total.width + 4 + longLabel.width <= spans.width ? longLabel.text : section.modelData.shortLabel
                        visible: total.width + 4 + implicitWidth <= spans.width

                        TextMetrics {
                            id: longLabel

                            font.family: Theme.sans
                            font.pixelSize: 12
                            text: section.modelData.label
                        }
                    }
                }
                Row {
                    id: spans

                    Repeater {
                        model: section.modelData.venues

                        Item {
                            id: span

                            required property choice modelData
                            // New counts can arrive before `hasCells` has followed them.
                            readonly property int cells: root.hasCells && modelData.count <= root.width ? modelData.count : 1

                            height: 12
                            opacity: root.jobs.venue === "" || root.jobs.venue === modelData.value ? 1 : 0.3
                            width: modelData.count * root.jobWidth + root.spanMinimum

                            Repeater {
                                model: span.cells

                                Rectangle {
                                    required property int index

                                    color: Theme.venues[span.modelData.value].color
                                    height: span.height
                                    radius: 2
                                    width: Math.round(span.width * (index + 1) / span.cells) - x - 2
                                    x: Math.round(span.width * index / span.cells)
                                }
                            }
                        }
                    }
                }
            }
        }
    }
    Flow {
        id: legend

        width: root.width + 12
        x: -6
        y: 46

        Repeater {
            model: root.venues

            Pressable {
                id: key

                required property choice modelData
                readonly property bool isChosen: root.jobs.venue === modelData.value

                horizontalPadding: 6
                implicitHeight: 24
                text: modelData.label
                topPadding: 4
                visible: modelData.count > 0 || isChosen
                Accessible.description: Words.counted(modelData.count, "job")

                background: Rectangle {
                    color: key.isChosen ? Theme.selected : key.hovered ? Theme.hover : "transparent"
                    radius: Theme.radius
                }
                contentItem: Row {
                    spacing: 6

                    Rectangle {
                        color: Theme.venues[key.modelData.value].color
                        height: 10
                        radius: 2
                        width: 10
                        y: 3
                    }
                    Caption {
                        font.weight: Font.Medium
                        text: key.text
                        Accessible.ignored: true
                    }
                    Caption {
                        color: Theme.text3
                        text: key.modelData.count
                    }
                }

                onClicked: root.jobs.venue = isChosen ? "" : modelData.value
            }
        }
    }
}
