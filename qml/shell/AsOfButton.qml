pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

// The day on which the jobs are judged; policy entries expire.
PushButton {
    id: root

    required property Workspace workspace
    // Dates here are at noon, which no change of clocks moves to another day.
    readonly property date day: new Date(workspace.day + "T12:00:00")
    property date month

    function format(value: date, pattern: string): string {
        return value.toLocaleDateString(Qt.locale("en_US"), pattern);
    }

    function turnMonth(distance: int): void {
        month = new Date(month.getFullYear(), month.getMonth() + distance, 1, 12);
    }

    function judgeAsOf(text: string): void {
        complaint.visible = !workspace.judgeAsOf(text);
        if (!complaint.visible)
            picker.close();
    }

    iconName: "calendar3"
    opensMenu: true
    prefix: "As of"
    text: format(day, "d MMM yyyy")
    textColor: workspace.asOf ? Theme.accent : Theme.text
    Accessible.name: "As of date"
    Accessible.description: text

    onClicked: {
        month = day;
        turnMonth(0);
        typed.text = workspace.day;
        typed.selectAll();
        complaint.visible = false;
        picker.open();
    }

    Popover {
        id: picker

        padding: 12
        title: "Choose a day"
        x: root.width - width

        ColumnLayout {
            anchors.fill: parent
            spacing: 8

            RowLayout {
                spacing: 8

                Field {
                    id: typed

                    focus: true
                    implicitWidth: 100
                    mono: true
                    placeholderText: "YYYY-MM-DD"
                    Accessible.name: "Date"
                    Layout.fillWidth: true

                    onAccepted: root.judgeAsOf(text)
                }
                PushButton {
                    text: "Today"

                    onClicked: root.judgeAsOf("")
                }
            }
            Caption {
                id: complaint

                color: Theme.bad
                text: "Write a real date, as YYYY-MM-DD."
                Accessible.role: Accessible.AlertMessage
            }
            RowLayout {
                spacing: 0

                Heading {
                    font.pixelSize: 13
                    text: root.format(root.month, "MMMM yyyy")
                    Layout.fillWidth: true
                }
                PushButton {
                    flat: true
                    iconName: "chevron-left"
                    Accessible.name: "Previous month"

                    onClicked: root.turnMonth(-1)
                }
                PushButton {
                    flat: true
                    iconName: "chevron-right"
                    Accessible.name: "Next month"

                    onClicked: root.turnMonth(1)
                }
            }
            Grid {
                columns: 7

                Repeater {
                    model: ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"]

                    ColumnTitle {
                        required property string modelData

                        height: 20
                        horizontalAlignment: Text.AlignHCenter
                        text: modelData
                        width: 34
                    }
                }
                Repeater {
                    model: picker.visible ? 42 : 0

                    PushButton {
                        required property int index
                        readonly property date cell: new Date(root.month.getFullYear(), root.month.getMonth(), index + 1 - (root.month.getDay() + 6) % 7, 12)
                        readonly property string iso: root.format(cell, "yyyy-MM-dd")

                        flat: true
                        focusPolicy: Qt.NoFocus
                        font.weight: cell.getMonth() === root.month.getMonth() ? Font.Medium : Font.Normal
                        horizontalPadding: 0
                        primary: iso === root.workspace.day
                        text: cell.getDate()
                        textColor: primary ? Theme.textOnAccent : cell.getMonth() === root.month.getMonth() ? Theme.text : Theme.text3
                        width: 34
                        Accessible.name: iso

                        onClicked: root.judgeAsOf(iso)
                    }
                }
            }
        }
    }
}
