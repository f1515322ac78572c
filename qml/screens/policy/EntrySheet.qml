pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

// Adds entries, or shows and changes one.
EditSheet {
    id: root

    required property PolicyBrowser browser
    required property entryForm form
    property string rule: form.shown.rule
    property entryText typed
    property string refusal
    // An exception is for every card of its cause unless that is unticked; widening other teams' policies is not.
    // An exception by file reaches every card of a team, so another team's is never drafted unasked.
    property bool isExtended: form.isException && !form.namesFile
    // The other edits are for the value as it was proposed.
    readonly property bool mayExtend: form.others.length > 0 && valueText === form.shown.values && rule === form.shown.rule && card.text === form.shown.card
    readonly property bool forAll: mayExtend && isExtended
    readonly property bool isLocked: form.lockedBy !== ""
    readonly property string valueText: form.isRunner ? runner.name : values.text
    readonly property Item valueInput: form.isRunner ? runner.nameInput : values.input
    readonly property int valueCount: valueText.split("\n").filter(line => line.trim()).length
    readonly property bool isComplete: !isLocked && valueCount > 0 && (!form.isRunner || runner.isComplete) && (!form.needsReason || reason.text.trim() !== "")
    readonly property string contents: JSON.stringify([valueText, rule, card.text, reason.text, ticket.text, owner.text, expires.text, runner.contents])
    // Empty until it has opened.
    property string firstContents

    function accept(): void {
        if (!isComplete) {
            (valueCount > 0 ? reason.input : valueInput).forceActiveFocus();
            return;
        }
        typed.values = valueText;
        typed.runner = runner.entered();
        typed.rule = rule;
        typed.card = card.text;
        typed.reason = reason.text;
        typed.ticket = ticket.text;
        typed.owner = owner.text;
        typed.expires = expires.text;
        refusal = browser.draft.submitForm(form, typed, forAll);
        if (!refusal)
            leave();
    }

    function offer(value: string): void {
        if (form.isRunner) {
            runner.name = value;
            runner.choose(Array.from(form.runner.agents).some(agent => agent.value === value) ? value : runner.agent);
            return;
        }
        const others = form.takesMany ? values.text.split("\n").filter(line => line.trim() && line !== value) : [];
        values.text = [...others, value].join("\n");
        values.input.cursorPosition = values.input.length;
        ((form.needsReason ? reason.input : values.input) as Item).forceActiveFocus();
    }

    dirty: firstContents !== "" && contents !== firstContents
    preferredWidth: form.isRunner ? 640 : 560
    subject: form.isRunner ? "runner" : "entry"
    title: `${form.title} · ${form.layer}`

    onContentsChanged: refusal = ""
    onOpened: {
        values.text = form.pasted || form.shown.values;
        values.input.cursorPosition = values.input.length;
        runner.name = form.shown.values || form.runner.shown.agent;
        ((isLocked ? cancel : form.isNew && form.shown.values === "" ? valueInput : reason.input) as Item).forceActiveFocus();
        firstContents = contents;
    }
    onSaveWanted: accept()

    Message {
        message: root.form.help
        Layout.fillWidth: true
    }
    RowLayout {
        visible: values.visible
        Layout.bottomMargin: -6

        Caption {
            font.weight: Font.Medium
            text: root.form.takesMany ? "Values, one to a line" : "Value"
            Accessible.ignored: true
            Layout.fillWidth: true
        }
        Caption {
            color: Theme.text3
            text: root.form.needsReason && reason.text.trim() === "" ? "Tab goes to the reason" : "Ctrl+Enter adds them"
            visible: root.form.takesMany
            Layout.rightMargin: 8
        }
        LinkButton {
            focusPolicy: Qt.NoFocus
            text: "Paste"

            onClicked: values.input.paste()
        }
    }
    LinesField {
        id: values

        label: "Value"
        takesMany: root.form.takesMany
        visible: root.form.isNew && !root.form.isRunner && root.form.foundAt === ""
        Layout.fillWidth: true

        onAccepted: root.accept()
    }
    Mono {
        font.pixelSize: 13
        maximumLineCount: 4
        text: root.form.foundAt || root.form.shown.values
        visible: !values.visible && !root.form.isRunner
        wrapMode: Text.WrapAnywhere
        Layout.fillWidth: true
    }
    Message {
        color: Theme.text3
        message: `The policy names what the scan found there by its fingerprint, \`${root.form.shown.values}\`. If the value changes, the exception ends.`
        visible: root.form.foundAt !== ""
        Layout.fillWidth: true
        Layout.bottomMargin: 4
        Layout.topMargin: -6
    }
    RunnerFields {
        id: runner

        form: root.form.runner
        isNew: root.form.isNew
        locked: root.isLocked
        visible: root.form.isRunner

        onAccepted: root.accept()
    }
    Flow {
        spacing: 6
        visible: root.form.offers.length > 0
        Layout.fillWidth: true

        Repeater {
            model: root.form.offers

            PushButton {
                required property offerInfo modelData

                font.family: Theme.mono
                font.weight: Font.Normal
                iconName: "plus-lg"
                implicitHeight: 24
                suffix: modelData.jobs > 0 ? `${Words.counted(modelData.jobs, "job")} blocked` : ""
                text: modelData.value
                width: Math.min(implicitWidth, root.availableWidth)
                Accessible.name: `Use ${text}`

                onClicked: root.offer(text)
            }
        }
    }
    RowLayout {
        enabled: root.form.isNew
        spacing: 12
        visible: root.form.isException

        ColumnLayout {
            spacing: 4

            Caption {
                font.weight: Font.Medium
                text: "Rule to waive"
                Accessible.ignored: true
            }
            MenuButton {
                choices: root.form.rules
                menuWidth: 320
                showsCounts: false
                text: root.rule || "Choose a rule"
                value: root.rule
                Accessible.name: "Rule to waive"
                Accessible.description: text

                onChosen: value => root.rule = value
            }
        }
        Detail {
            id: card

            hint: root.form.namesFile ? "Every card" : "cards/web/*.yaml"
            hintIsValue: root.form.namesFile
            label: "On the cards that match"
            mono: true
            text: root.form.shown.card
        }
    }
    Toggle {
        checked: root.isExtended
        text: root.form.isException && !root.form.namesFile ? `Also on the ${Words.counted(root.form.others.length, "other card")} that this blocks` : `Also for the ${Words.counted(root.form.others.length, "other team")} whose jobs this blocks`
        visible: root.mayExtend

        onClicked: root.isExtended = !root.isExtended
    }
    Detail {
        id: reason

        hint: root.form.needsReason ? "Required: why is this safe?" : root.form.hints.reason
        label: "Reason"
        text: root.form.shown.reason
    }
    RowLayout {
        spacing: 12

        Detail {
            id: ticket

            hint: root.form.hints.ticket
            label: "Ticket"
            text: root.form.shown.ticket
        }
        Detail {
            id: owner

            hint: root.form.hints.owner
            label: "Owner"
            text: root.form.shown.owner
        }
        DayField {
            id: expires

            label: "Last day"
            locked: root.isLocked
            text: root.form.shown.expires
            today: root.browser.draft.workspace.day
            visible: root.form.canExpire

            onAccepted: root.accept()
        }
    }
    Alert {
        message: root.form.delegates ? "This also changes the organisation's policy: from now on every team may add to this list." : ""
        tone: "warning"
        Layout.fillWidth: true
    }
    Alert {
        message: root.form.remarks
        tone: "warning"
        Layout.fillWidth: true
    }
    Message {
        message: root.form.isBuiltIn ? "This entry is built in, and cannot be changed here." : `This entry is inherited. Only its own layer, ${root.form.lockedBy}, can change it.`
        visible: root.isLocked
        Layout.fillWidth: true
    }
    Alert {
        message: root.refusal
        Layout.fillWidth: true
    }
    RowLayout {
        spacing: 8
        Layout.topMargin: 6

        PushButton {
            iconName: "table"
            text: `Show ${Words.counted(root.form.jobs, "job")}`
            visible: root.form.jobs > 0

            onClicked: {
                root.close();
                root.browser.showJobs();
            }
        }
        PushButton {
            text: "Remove"
            textColor: Theme.bad
            visible: !root.form.isNew && !root.isLocked

            onClicked: {
                root.close();
                root.browser.removeEntry();
            }
        }
        Item {
            Layout.fillWidth: true
        }
        PushButton {
            id: cancel

            text: root.isLocked ? "Close" : "Cancel"

            onClicked: root.close()
        }
        PushButton {
            text: "Go to its layer"
            visible: root.isLocked && !root.form.isBuiltIn

            onClicked: {
                root.close();
                root.browser.showOrigin();
            }
        }
        PushButton {
            enabled: root.isComplete
            primary: true
            text: root.form.takesMany && root.valueCount > 1 ? `Add ${root.valueCount} entries` : root.form.verb
            visible: !root.isLocked

            onClicked: root.accept()
        }
    }

    component Detail: LabelledField {
        locked: root.isLocked

        onAccepted: root.accept()
    }
}
