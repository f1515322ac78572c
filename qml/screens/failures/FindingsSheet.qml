pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

// Shows all that the scan finds in a repository, and drafts exceptions for the values that a person calls harmless.
EditSheet {
    id: root

    required property WindowActions actions
    required property PolicyDraft draft
    readonly property FindingReview review: FindingReview {}
    readonly property foundValueInfo current: review.current
    readonly property bool hasValues: Array.from(review.groupChoices).some(group => group.count > 0)
    readonly property int tickedElsewhere: review.ticked - review.tickedHere
    property string refusal
    // How many exceptions it has drafted.
    property int drafted: 0

    function refuse(why: string, culprit: Item): bool {
        refusal = why;
        if (why)
            culprit.forceActiveFocus();
        return why !== "";
    }

    function waive(): bool {
        const ticked = review.ticked;
        if (refuse(ticked === 0 ? "Tick the values to waive." : "", table.view))
            return false;
        if (refuse(reason.text.trim() === "" ? "Give the reason why these are harmless." : "", reason.input))
            return false;
        if (refuse(review.faultInLastDay(expires.text), expires.input) || refuse(review.waive(reason.text, owner.text, expires.text), reason.input))
            return false;
        drafted += ticked;
        // The next ones need a reason of their own.
        reason.text = "";
        table.view.forceActiveFocus();
        return true;
    }

    dirty: review.ticked > 0 || reason.text.trim() !== ""
    height: hasValues ? Math.min(820, actions.height + 24) : 280
    preferredWidth: hasValues ? Math.min(1320, actions.width - 48) : 560
    subject: "review"
    title: "Review what the scan finds" + (draft.workspace.name ? " in " + Desktop.printable(draft.workspace.name) : "")

    onHasValuesChanged: Later.call(() => table.view.forceActiveFocus())
    onSaveWanted: {
        if (waive())
            leave();
    }
    Component.onCompleted: review.open(draft)

    Shortcut {
        sequences: ["Ctrl+Return", "Ctrl+Enter"]

        onActivated: root.waive()
    }
    Item {
        visible: !root.hasValues
        Layout.fillHeight: true
        Layout.fillWidth: true

        Notice {
            anchors.centerIn: parent
            detail: root.review.scanning ? "" : root.review.problem || root.review.headline
            iconColor: root.review.scanning ? Theme.text3 : root.review.problem ? Theme.warn : Theme.good
            iconName: root.review.scanning ? "search" : root.review.problem ? "exclamation-triangle" : "check-circle-fill"
            title: root.review.scanning ? "Scanning the tracked files…" : root.review.problem ? "Nothing was scanned" : "Nothing to review"
            width: 460
        }
    }
    ColumnLayout {
        spacing: 10
        visible: root.hasValues

        Caption {
            font.pixelSize: 13
            text: root.review.headline
            Layout.fillWidth: true
            Layout.topMargin: -4
        }
        Caption {
            color: Theme.text2
            text: "Tick the harmless values; personal data, one at a time. A waived value may leave with any job, so never waive a real secret: rotate it."
            Layout.bottomMargin: 4
            Layout.fillWidth: true
            Layout.topMargin: -6
        }
        RowLayout {
            spacing: 16

            Segments {
                choices: Array.from(root.review.groupChoices)
                value: root.review.group
                Accessible.role: Accessible.Grouping
                Accessible.name: "Values to show"

                onChosen: value => root.review.group = value
            }
            Caption {
                color: Theme.warn
                text: `${root.tickedElsewhere} ticked on other tabs`
                visible: root.tickedElsewhere > 0
            }
            Caption {
                color: Theme.accent
                horizontalAlignment: Text.AlignRight
                text: `${Words.counted(root.drafted, "exception")} not saved yet`
                visible: root.drafted > 0
                Layout.fillWidth: true
            }
        }
        RowLayout {
            spacing: 16

            FoundValueTable {
                id: table

                review: root.review
                Layout.fillHeight: true
                Layout.fillWidth: true
            }
            ScrollPane {
                // The scroll bar goes in the sheet's padding, clear of the excerpts.
                inset: 14
                spacing: 8
                topInset: 4
                visible: root.current.exists
                Layout.fillHeight: true
                Layout.leftMargin: -inset
                Layout.preferredWidth: Math.round(root.preferredWidth * 0.42)
                Layout.rightMargin: -inset

                Heading {
                    text: root.current.label
                    Layout.fillWidth: true
                }
                Message {
                    message: `In ${Words.counted(root.current.files, "file")}, with the fingerprint \`${root.current.fingerprint}\`.`
                    Layout.fillWidth: true
                }
                Message {
                    color: Theme.text
                    message: "Waived: " + root.current.waivedBecause
                    visible: root.current.waivedBecause !== ""
                    Layout.fillWidth: true
                    Layout.topMargin: -8
                }
                Column {
                    id: places

                    spacing: 8
                    Layout.fillWidth: true

                    Repeater {
                        model: root.review.excerpts

                        Box {
                            id: place

                            required property excerptInfo modelData

                            height: excerpt.height
                            width: places.width

                            Excerpt {
                                id: excerpt

                                actions: root.actions
                                excerpt: place.modelData
                                first: true
                                tone: root.current.waivedBecause ? "waived" : "blocked"
                                width: place.width
                            }
                        }
                    }
                }
                Caption {
                    color: Theme.text3
                    text: `And ${Words.counted(root.current.files - root.review.excerpts.length, "more file")}.`
                    visible: root.current.files > root.review.excerpts.length && root.review.excerpts.length > 1
                }
            }
        }
        Alert {
            message: root.refusal || root.review.warning
            tone: root.refusal ? "blocked" : "warning"
            Layout.fillWidth: true
        }
        RowLayout {
            spacing: 12

            LabelledField {
                id: reason

                hint: "Required: why are these harmless?"
                label: "Reason"
                Layout.preferredWidth: 240

                onAccepted: root.waive()
                onTextChanged: root.refusal = ""
            }
            LabelledField {
                id: owner

                hint: "Who answers for it"
                label: "Owner"

                onAccepted: root.waive()
            }
            DayField {
                id: expires

                label: "Last day"
                today: root.draft.workspace.day

                onAccepted: root.waive()
                onTextChanged: root.refusal = ""
            }
            PushButton {
                enabled: root.review.ticked > 0
                primary: enabled
                text: root.review.ticked > 0 ? "Waive " + Words.counted(root.review.ticked, "value") : "Waive"
                tip: "Ctrl+Enter"
                Layout.alignment: Qt.AlignBottom
                Layout.minimumWidth: 132

                onClicked: root.waive()
            }
            PushButton {
                primary: root.drafted > 0 && root.review.ticked === 0
                text: root.drafted > 0 ? "Review the change" : "Close"
                Layout.alignment: Qt.AlignBottom
                Layout.leftMargin: -4

                onClicked: root.closeWanted()
            }
        }
    }
}
