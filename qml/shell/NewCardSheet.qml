pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Jobgate.Console
import Jobgate.Ui

Sheet {
    id: root

    required property Workspace workspace
    property string problem

    signal written(string path)

    function save(): void {
        const path = draft.path;
        problem = draft.save();
        if (problem !== "")
            return;
        written(path);
        close();
    }

    function choicesOf(names: var): var {
        return Array.from(names, name => ({
                    "value": name,
                    "label": name
                }));
    }

    closePolicy: T.Popup.CloseOnEscape
    objectName: "newCardSheet"
    title: "New card"

    CardDraft {
        id: draft

        workspace: root.workspace

        onChanged: root.problem = ""
    }
    FieldTitle {
        note: Desktop.printable(draft.path)
        title: "Name"
    }
    Field {
        focus: true
        mono: true
        placeholderText: "web/fix-paging"
        Accessible.name: "Name"
        Layout.fillWidth: true

        onAccepted: root.save()
        onTextEdited: draft.name = text
    }
    FieldTitle {
        title: "Goal"
    }
    Field {
        placeholderText: "What the agent is to do"
        Accessible.name: "Goal"
        Layout.fillWidth: true

        onAccepted: root.save()
        onTextEdited: draft.goal = text
    }
    FieldTitle {
        note: "The most sensitive data that the job sees"
        title: "Data class"
    }
    Segments {
        choices: root.choicesOf(draft.dataClasses)
        value: draft.dataClass

        onChosen: value => draft.dataClass = value
    }
    FieldTitle {
        note: "The most that it changes"
        title: "Side effect"
    }
    Segments {
        choices: root.choicesOf(draft.sideEffects)
        value: draft.sideEffect

        onChosen: value => draft.sideEffect = value
    }
    FieldTitle {
        note: "One to a line, from the workspace's root"
        title: "Files"
    }
    InputFrame {
        focused: files.activeFocus
        implicitHeight: 80
        Layout.fillWidth: true

        Flickable {
            anchors.fill: parent
            anchors.margins: 2
            boundsBehavior: Flickable.StopAtBounds
            clip: true

            T.ScrollBar.vertical: Scroller {}
            T.TextArea.flickable: T.TextArea {
                id: files

                color: Theme.text
                font.family: Theme.mono
                font.pixelSize: 12
                font.preferShaping: false
                implicitHeight: contentHeight + topPadding + bottomPadding
                padding: 8
                selectByMouse: true
                selectedTextColor: Theme.textOnAccent
                selectionColor: Theme.accent
                textFormat: TextEdit.PlainText
                wrapMode: TextEdit.WrapAnywhere
                Accessible.name: "Files"
                KeyNavigation.priority: KeyNavigation.BeforeItem
                KeyNavigation.tab: withHost

                onTextChanged: draft.files = text
            }
        }
    }
    Toggle {
        id: withHost

        checked: draft.withHost
        text: "Add a host section: tools, budgets and where output goes"

        onClicked: draft.withHost = !draft.withHost
    }
    Toggle {
        checked: draft.withPlan
        text: "Add a plan: directory, timezone and retries"
        Layout.topMargin: -6

        onClicked: draft.withPlan = !draft.withPlan
    }
    RowLayout {
        spacing: 8

        Message {
            color: Theme.bad
            message: root.problem
            Accessible.role: Accessible.AlertMessage
            Layout.fillWidth: true
        }
        PushButton {
            text: "Cancel"

            onClicked: root.close()
        }
        PushButton {
            primary: true
            text: "Create card"

            onClicked: root.save()
        }
    }

    component FieldTitle: SectionTitle {
        size: 12
        Layout.bottomMargin: -6
    }
}
