pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Jobgate.Console
import Jobgate.Ui

ConsoleScreen {
    id: root

    // The repository whose policy is shown.
    readonly property Workspace home: workspace.several ? workspace.repository(chosenRepository) : workspace
    property string chosenRepository
    // What waits for its policy to be shown.
    property var waiting: null
    readonly property PolicyDraft draft: PolicyDraft {
        workspace: root.home

        onCompanySaved: message => root.actions.toast.offer(message, "Update them…", () => root.actions.company.pull(false))
        // A clone that arrives must not take the place of the one being edited.
        onEdited: {
            if (unsaved)
                root.chosenRepository = root.home.name;
        }
        onStateChanged: Later.call(root.goOn)
        onNoted: message => root.actions.toast.show(message)
    }
    readonly property PolicyBrowser browser: PolicyBrowser {
        draft: root.draft

        onFormWanted: form => root.showSheet(entrySheet, {
                "form": form
            })
        onEditorWanted: root.actions.sources.edit(place)
        onSignerWanted: root.actions.setup.addSigner("", "")
        onJobsWanted: (paths, label) => root.actions.navigation.showJobs(paths, label)
        onNoted: message => root.actions.toast.show(message)
    }
    readonly property failureInfo failure: home.failure
    readonly property bool isBroken: home.phase === Workspace.Failed
    readonly property real pickerWidth: Math.max(200, side.width)

    signal wanted

    // A budget that is still being typed is taken when its field loses the keyboard.
    function finishTyping(): void {
        if (!visible)
            return;
        editor.forceActiveFocus();
        mainView.forceActiveFocus();
    }

    // Shows a repository's policy, and then calls `action`. One draft at a time keeps Save simple.
    function within(name: string, action: var): void {
        if (name === home.name && (isBroken || browser.layers.count > 0)) {
            action();
        } else if (name !== home.name && draft.unsaved) {
            actions.toast.show(`Save or discard the edits to \`${Desktop.printable(home.name)}\` first`);
        } else {
            chosenRepository = name;
            waiting = isBroken ? null : action;
        }
    }

    function goOn(): void {
        const action = waiting;
        if (action && !draft.reviewing) {
            waiting = null;
            if (browser.layers.count > 0)
                action();
        }
    }

    // The keys work on every screen, and what they did must be seen.
    function act(action: var): void {
        wanted();
        action();
    }

    function reviewFindings(): void {
        showSheet(findingsSheet, {});
    }

    // A clone that arrives must not take the place of the one that a sheet is about.
    function showSheet(sheet: Component, properties: var): void {
        chosenRepository = home.name;
        actions.dialogs.show(sheet, properties);
    }

    function save(): void {
        finishTyping();
        if (draft.unsaved)
            draft.save();
    }

    available: workspace.hasReport || (isBroken && (draft.unsaved || failure.findings.length > 0))
    command: isBroken ? home.command : draft.unsaved || review.totals.isUncommitted ? editor.chosen.diffCommand : editor.chosen.command
    commands: [
        Command {
            enabled: root.visible || root.unsaved
            iconName: "check2"
            sequence: "Ctrl+S"
            title: "Save the policy"

            onActivated: root.act(root.save)
        },
        Command {
            enabled: root.draft.steps > 0
            iconName: "arrow-counterclockwise"
            sequence: "Ctrl+Z"
            title: "Undo the last policy edit"

            onActivated: root.act(() => root.draft.undo())
        },
        Command {
            enabled: root.draft.canRedo
            iconName: "arrow-clockwise"
            sequence: "Ctrl+Shift+Z"
            title: "Redo the policy edit"

            onActivated: root.act(() => root.draft.redo())
        },
        Command {
            enabled: root.draft.steps > 0
            iconName: "x-lg"
            title: "Discard the policy edits"

            onActivated: root.act(() => root.draft.discard())
        },
        Command {
            enabled: root.visible && root.browser.awaitsDelegation
            iconName: "people"
            title: "Let teams add to the selected list"

            onActivated: root.browser.letTeamsAdd()
        },
        Command {
            enabled: root.available && !root.isBroken
            iconName: "search"
            title: "Review what the scan finds…"

            onActivated: root.actions.navigation.findingsWanted()
        }
    ]
    editablePlace: isBroken ? failure.firstFault.place : browser.place
    footHeight: review.visible ? review.footHeight : 0
    iconName: "sliders"
    mainView: editor.view
    name: "policy"
    repository: home.name
    searchField: editor.testField
    title: "Policy"
    undoesCards: false
    unsaved: draft.unsaved

    Rectangle {
        id: bar

        color: Theme.panel
        height: visible ? 44 : 0
        visible: root.workspace.several
        width: parent.width

        MenuButton {
            choices: Array.from(root.workspace.repositoryNames, name => ({
                        "value": name,
                        "label": Desktop.printable(name),
                        "icon": "git"
                    }))
            iconName: "git"
            menuWidth: 280
            text: Desktop.printable(root.home.name)
            value: root.home.name
            width: Math.min(implicitWidth, root.pickerWidth - 32)
            x: 16
            y: 8
            Accessible.name: "Repository of the policy"
            Accessible.description: text

            onChosen: value => root.within(value, () => root.mainView.forceActiveFocus())
        }
        Caption {
            color: Theme.text3
            height: parent.height
            text: "Choose the repository whose policy you want to see."
            x: root.pickerWidth + 24
        }
        Divider {
            anchors.bottom: parent.bottom
            width: parent.width
        }
    }
    CompanyNotice {
        id: notice

        actions: root.actions
        anchors.right: parent.right
        height: bar.visible ? bar.height : visible ? implicitHeight : 0
        width: parent.width - (bar.visible ? root.pickerWidth : 0)
        workspace: root.workspace
    }
    Panes {
        anchors.fill: parent
        anchors.topMargin: notice.height

        onResizingChanged: {
            if (side.visible)
                root.preferences.remember("layersWidth", side.width);
            if (review.visible)
                root.preferences.remember("reviewWidth", review.width);
        }

        LayerPane {
            id: side

            browser: root.browser
            visible: !root.isBroken
            T.SplitView.maximumWidth: Math.max(200, root.width / 5)
            T.SplitView.minimumWidth: 200
            T.SplitView.preferredWidth: root.preferences.size("layersWidth", 224)

            onEditorWanted: root.mainView.forceActiveFocus()
        }
        Item {
            T.SplitView.fillWidth: true

            LayerEditor {
                id: editor

                anchors.fill: parent
                browser: root.browser
                actions: root.actions
                visible: !root.isBroken && root.browser.layers.count > 0

                onLayersWanted: side.layerView.forceActiveFocus()
                onReviewWanted: {
                    if (review.view.visible)
                        review.view.forceActiveFocus();
                }
            }
            ScrollPane {
                anchors.fill: parent
                inset: 24
                spacing: 8
                visible: root.isBroken

                Heading {
                    text: "The policy needs repair"
                }
                Message {
                    message: `${root.failure.message} Repair it here or in your editor; this screen follows when it is saved.`
                    Layout.bottomMargin: 8
                    Layout.fillWidth: true
                }
                PushButton {
                    iconName: "building"
                    text: "Pull the company's policy again…"
                    visible: Array.from(root.failure.findings).some(finding => finding.rule === "edited-copy" || finding.rule === "bad-extends")

                    onClicked: root.actions.company.pull(Array.from(root.failure.findings).some(finding => finding.rule === "bad-extends"))
                }
                Column {
                    id: faults

                    spacing: 12
                    Layout.fillWidth: true

                    Repeater {
                        model: root.isBroken ? root.failure.findings : []

                        FindingCard {
                            required property findingInfo modelData

                            actions: root.actions
                            finding: modelData
                            width: faults.width
                        }
                    }
                }
            }
        }
        ReviewPane {
            id: review

            draft: root.draft
            actions: root.actions
            followsCommits: root.visible
            visible: root.draft.unsaved || (!root.isBroken && (root.width >= 1200 || root.draft.canRedo || !isEmpty))
            T.SplitView.maximumWidth: Math.max(316, root.width - 900)
            T.SplitView.minimumWidth: 316
            T.SplitView.preferredWidth: root.preferences.size("reviewWidth", 400)

            onEditorWanted: root.mainView.forceActiveFocus()
            onSaveWanted: root.save()
        }
    }
    Component {
        id: findingsSheet

        FindingsSheet {
            id: findings

            readonly property Workspace home: root.home

            actions: root.actions
            draft: root.draft

            onHomeChanged: {
                if (opened)
                    leave();
            }
            onClosed: {
                if (findings.drafted > 0)
                    root.act(() => root.browser.show(findings.review.folder, "exceptions", ""));
                root.finishTyping();
            }
        }
    }
    Component {
        id: entrySheet

        EntrySheet {
            readonly property Workspace home: root.home

            browser: root.browser

            // Its repository has gone, and the edit is for no other.
            onHomeChanged: {
                if (opened)
                    leave();
            }
            onClosed: root.finishTyping()
        }
    }
}
