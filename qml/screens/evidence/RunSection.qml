pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

// The guarded run of the job at `path`, live, for the Board's inspector. An empty path follows nothing.
Column {
    id: root

    required property WindowActions actions
    required property string path
    property recordInfo blank
    readonly property runInfo run: monitor.run
    readonly property string phase: run.state
    readonly property bool hasStarted: phase === "running" || phase === "ended"
    readonly property string tone: phase === "running" ? "running" : run.isViolation || phase === "unreadable" ? "ended" : "spent"

    spacing: 8
    visible: phase !== ""

    RunMonitor {
        id: monitor

        path: root.path
        objectName: "runMonitor"
        workspace: root.actions.workspace

        onNoted: message => root.actions.toast.show(message)
    }
    RowLayout {
        spacing: 12
        width: root.width

        SectionTitle {
            color: Theme.text2
            note: root.phase === "not_started" ? "No call yet" : ""
            size: 12
            title: "Guarded run"
        }
        StatusLabel {
            status: root.tone
            visible: root.hasStarted
        }
        LinkButton {
            text: "Reset…"
            visible: root.phase !== "not_started"
            Accessible.name: "Reset the run"

            onClicked: root.actions.dialogs.show(resetSheet, {
                    "path": root.path
                })
        }
    }
    Row {
        spacing: 16
        visible: root.hasStarted

        Budget {
            limit: root.run.maxCalls
            noun: "call"
            value: root.run.calls
        }
        Budget {
            limit: root.run.maxSeconds
            noun: "second"
            value: root.run.seconds
        }
    }
    Alert {
        message: root.run.ending
        tone: root.tone
        width: root.width
    }
    Caption {
        color: Theme.text3
        text: Words.counted(root.run.denialCount, "denial") + (root.run.denialCount > denials.count ? `; the last ${denials.count}` : "")
        visible: denials.count > 0
    }
    Repeater {
        id: denials

        model: root.run.denials.length

        RecordLine {
            required property int index

            record: root.run.denials[index] ?? root.blank
            width: root.width
            Accessible.role: Accessible.ListItem
            Accessible.name: spoken
        }
    }
    Component {
        id: resetSheet

        Sheet {
            id: sheet

            required property string path

            preferredWidth: 460
            title: "Reset this run?"

            Message {
                font.pixelSize: 13
                message: "An agent on `" + Desktop.printable(sheet.path) + "` can then start again with full budgets. Until its first call, a new packet still holds the calls so far. After that, a packet only notes it if this run broke its limits."
                Layout.fillWidth: true
            }
            RowLayout {
                spacing: 8
                Layout.alignment: Qt.AlignRight
                Layout.topMargin: 4

                PushButton {
                    focus: true
                    text: "Cancel"

                    onClicked: sheet.close()
                }
                PushButton {
                    primary: true
                    text: "Reset"

                    onClicked: {
                        monitor.reset(sheet.path);
                        sheet.close();
                    }
                }
            }
        }
    }

    component Budget: Column {
        id: budget

        required property int value
        required property int limit
        required property string noun

        spacing: 5
        width: (parent.parent.width - 16) / 2

        Caption {
            text: meter.text
            Accessible.ignored: true
        }
        Meter {
            id: meter

            fill: budget.value >= budget.limit ? Theme.warn : Theme.accent
            limit: budget.limit
            text: `${budget.value} of ${Words.counted(budget.limit, budget.noun)}`
            value: budget.value
            width: budget.width
        }
    }
}
