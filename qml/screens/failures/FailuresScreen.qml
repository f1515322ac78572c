pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Jobgate.Console
import Jobgate.Ui

ConsoleScreen {
    id: root

    required property PolicyDraft draft
    readonly property CauseList causes: CauseList {
        draft: root.draft
        wantsImpact: root.visible
        workspace: root.workspace
    }
    readonly property occurrenceInfo detail: causes.detail
    readonly property bool isFiltered: causes.search !== "" || causes.team + causes.repository !== ""
    readonly property bool isClear: causes.count === 0 && !isFiltered
    readonly property bool focusIsHidden: isClear ? list.activeFocus : review.activeFocus

    badge: causes.heldBack
    command: causes.command || workspace.command
    editablePlace: detail.card.place
    iconName: "slash-circle"
    mainView: list
    name: "failures"
    repository: causes.detail.repository
    searchField: search
    title: "Failures"

    onFocusIsHiddenChanged: Later.call(() => {
            if (focusIsHidden)
                ((isClear ? review : list) as Item).forceActiveFocus();
        })

    Panes {
        anchors.fill: parent

        onResizingChanged: root.preferences.remember("causesWidth", side.width)

        Rectangle {
            id: side

            color: Theme.panel
            visible: !root.isClear
            T.SplitView.maximumWidth: root.width - 700
            T.SplitView.minimumWidth: 280
            T.SplitView.preferredWidth: root.preferences.size("causesWidth", 380)

            ColumnLayout {
                id: head

                spacing: 5
                width: parent.width - 32
                x: 16
                y: 18

                Heading {
                    text: root.causes.headline
                    Layout.fillWidth: true
                }
                Caption {
                    color: Theme.text3
                    text: "The cause that blocks most jobs comes first."
                    Layout.fillWidth: true
                }
                // Qt 6.4 does not arrange a nested layout again for a filter that appeared while this screen was hidden.
                Row {
                    spacing: 8

                    Layout.topMargin: 8

                    SearchField {
                        id: search

                        list: root.causes
                        placeholderText: "Search causes"
                        width: head.width - (repositories.visible ? repositories.width + 8 : teams.visible ? teams.width + 8 : 0)

                        onFinished: root.mainView.forceActiveFocus()
                    }
                    RepositoryFilter {
                        id: repositories

                        flat: false
                        list: root.causes
                        showsCounts: false
                        width: Layout.maximumWidth
                    }
                    FilterButton {
                        id: teams

                        allLabel: "All teams"
                        flat: false
                        menuWidth: 200
                        options: root.causes.teamChoices
                        showsCounts: false
                        title: "All teams"
                        value: root.causes.team
                        visible: root.causes.repositoryChoices.length === 0 && (options.length > 0 || value !== "")
                        width: Layout.maximumWidth
                        Accessible.name: "Team of causes"

                        onChosen: value => root.causes.team = value
                    }
                }
            }
            Divider {
                id: rule

                width: parent.width
                y: head.y + head.height + 12
            }
            RowView {
                id: list

                anchors.bottom: foot.top
                anchors.top: rule.bottom
                focus: true
                rows: root.causes
                width: parent.width
                Accessible.name: "Causes"

                delegate: CauseRow {
                    view: list
                }

                onActivated: pane.focusJobs()
            }
            Item {
                id: foot

                anchors.bottom: parent.bottom
                height: 44
                width: parent.width

                Divider {
                    width: parent.width
                }
                ReviewButton {
                    x: 16
                    y: 8
                }
            }
        }
        Item {
            T.SplitView.fillWidth: true

            CauseDetail {
                id: pane

                anchors.fill: parent
                causes: root.causes
                detail: root.detail
                actions: root.actions
                visible: root.detail.exists
            }
            Notice {
                id: empty

                // Counting goes through every job's files, so it waits until this is in sight.
                readonly property int withheld: visible && !root.isFiltered ? root.causes.withheld : 0
                readonly property int withheldByScan: withheld > 0 ? root.causes.withheldByScan : 0
                readonly property string why: withheldByScan > 0 ? `The scan found something in ${withheldByScan} of them, which you can waive if it is harmless.` : "On the Board, each job says why."

                anchors.centerIn: parent
                detail: root.isFiltered ? "" : withheld > 0 ? "A job runs without the files that are withheld. " + why : "Every job is ready, or rightly stays at home."
                iconColor: root.isFiltered ? Theme.text3 : withheld > 0 ? Theme.warn : Theme.good
                iconName: root.isFiltered ? "search" : withheld > 0 ? "eye-slash" : "check-circle-fill"
                title: root.isFiltered ? "No cause matches" : withheld > 0 ? `No failures, but ${Words.counted(withheld, "file")} withheld` : "No failures"
                visible: !root.detail.exists
                width: 420

                PushButton {
                    text: "Clear filters"
                    visible: root.isFiltered

                    onClicked: root.causes.clearFilters()
                }
                ReviewButton {
                    id: review

                    primary: empty.withheldByScan > 0
                    visible: root.isClear
                }
            }
        }
    }

    component ReviewButton: PushButton {
        iconName: "search"
        text: "Review what the scan finds…"
        tip: "In every tracked file, whether or not a card lists it"

        onClicked: root.actions.navigation.findingsWanted()
    }
}
