import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Jobgate.Console
import Jobgate.Ui

ConsoleScreen {
    id: root

    required property PacketStore store
    readonly property BoardList jobs: BoardList {
        workspace: root.workspace
    }
    readonly property jobInfo job: jobs.job

    signal remediesWanted(string path, int finding)

    commands: [
        Command {
            enabled: root.visible && root.job.exists
            iconName: "pencil"
            title: `Edit the card of ${root.job.name}…`

            onActivated: root.actions.cards.editCard(root.jobs.currentPath(), "")
        },
        Command {
            enabled: root.visible && root.job.canBundle
            iconName: "box-seam"
            title: `Bundle the files of ${root.job.name}…`

            onActivated: root.actions.cards.bundle(root.jobs.currentPath())
        }
    ]
    editablePlace: job.placeToEdit
    iconName: "table"
    mainView: table.view
    name: "board"
    searchField: filters.searchField
    title: "Board"

    Panes {
        anchors.fill: parent

        onResizingChanged: root.preferences.remember("inspectorWidth", inspector.width)

        ColumnLayout {
            id: overview

            spacing: 0
            T.SplitView.fillWidth: true
            T.SplitView.minimumWidth: 660

            RowLayout {
                spacing: 8
                Layout.leftMargin: 24
                Layout.rightMargin: 24
                Layout.topMargin: 20

                Heading {
                    elide: Text.ElideNone
                    font.pixelSize: overview.width < 900 ? 18 : 22
                    text: root.jobs.headline
                    wrapMode: Text.Wrap
                    Layout.fillWidth: true
                }
                MenuButton {
                    choices: [{
                            "value": "copy",
                            "label": "Copy the sprint summary",
                            "icon": "clipboard"
                        }, ...root.actions.reports.exporter.formats]
                    iconName: "download"
                    menuWidth: 230
                    opensMenu: false
                    text: overview.width < 800 ? "" : "Export report"
                    tip: text ? "" : "Export report"

                    onChosen: value => value === "copy" ? root.actions.reports.copySummary() : root.actions.reports.exportReport(choices.find(format => format.value === value))
                }
                PushButton {
                    iconName: "plus-lg"
                    primary: true
                    text: overview.width < 720 ? "New" : "New card"
                    Accessible.name: "New card"

                    onClicked: root.actions.cards.newCard()
                }
            }
            VenueBar {
                jobs: root.jobs
                Layout.bottomMargin: 16
                Layout.fillWidth: true
                Layout.leftMargin: 24
                Layout.rightMargin: 24
                Layout.topMargin: 16
            }
            Divider {
                Layout.fillWidth: true
            }
            JobFilters {
                id: filters

                jobs: root.jobs
                Layout.bottomMargin: 8
                Layout.fillWidth: true
                Layout.leftMargin: 24
                Layout.rightMargin: 24
                Layout.topMargin: 8

                onSearchFinished: table.view.forceActiveFocus()
            }
            RowLayout {
                spacing: 12
                visible: root.jobs.setLabel !== ""
                Layout.bottomMargin: 8
                Layout.leftMargin: 24
                Layout.rightMargin: 24

                Message {
                    message: "Only jobs that " + root.jobs.setLabel
                    Layout.fillWidth: true
                }
                LinkButton {
                    text: "Show all jobs"

                    onClicked: root.jobs.clearFilters()
                }
            }
            JobTable {
                id: table

                jobs: root.jobs
                Layout.fillHeight: true
                Layout.fillWidth: true

                onActivated: {
                    if (root.job.exists)
                        root.actions.sources.view(root.job.place, true);
                }
            }
        }
        Rectangle {
            id: inspector

            color: Theme.panel
            T.SplitView.maximumWidth: root.width - overview.T.SplitView.minimumWidth - 1
            T.SplitView.minimumWidth: 340
            T.SplitView.preferredWidth: root.preferences.size("inspectorWidth", 420)

            Inspector {
                anchors.fill: parent
                cardPath: root.job.exists ? root.jobs.currentPath() : ""
                actions: root.actions
                job: root.job
                store: root.store

                onBundleWanted: root.actions.cards.bundle(root.jobs.currentPath())
                onEditWanted: root.actions.cards.editCard(root.jobs.currentPath(), "")
                onRemediesWanted: finding => root.remediesWanted(root.jobs.currentPath(), finding)
            }
        }
    }
}
