pragma ComponentBehavior: Bound

import QtQuick
import Jobgate.Ui

// The control that suits a field; `status` is one of CardDraft's `fields`.
Column {
    id: root

    required property string label
    required property var status
    readonly property string kind: status.editor
    readonly property string text: status.text
    readonly property bool isOn: text !== "" && text !== "false"
    readonly property bool takesLines: kind === "lines" || kind === "files"

    signal edited(string text)
    signal accepted

    function offer(value: string): void {
        const lines = takesLines ? text.split("\n").filter(line => line.trim() !== "" && line !== value) : [];
        edited([...lines, value].join("\n"));
    }

    // Adds the clipboard's lines at the end.
    function paste(): void {
        box.forceActiveFocus();
        if (box.length > 0 && !box.text.endsWith("\n"))
            box.insert(box.length, "\n");
        box.cursorPosition = box.length;
        box.paste();
    }

    spacing: 4

    Segments {
        // A value that is none of the choices is shown too, until another is picked.
        choices: Array.from(new Set(root.kind === "choice" ? [...root.status.choices, root.text] : [])).filter(name => name !== "").map(name => ({
                    "value": name,
                    "label": name
                }))
        value: root.text
        visible: root.kind === "choice"
        Accessible.role: Accessible.Grouping
        Accessible.name: root.label

        onChosen: value => root.edited(value)
    }
    Row {
        spacing: 12
        visible: root.kind === "flag" || root.kind === "flagOrName"

        Toggle {
            id: toggle

            checked: root.isOn
            text: "Yes"
            y: 3
            Accessible.name: root.label

            onClicked: root.edited(root.isOn ? "false" : "true")
        }
        Field {
            id: named

            mono: true
            placeholderText: "Its name, if it has one"
            visible: root.kind === "flagOrName"
            width: root.width - toggle.width - 12
            Accessible.name: root.label + ": name"

            onAccepted: root.accepted()
            onTextEdited: root.edited(text.trim() === "" ? "true" : text)

            // Not while typing, or a name that starts with "true" would vanish half way.
            Binding on text  {
                restoreMode: Binding.RestoreNone
                value: root.isOn && root.text !== "true" ? root.text : ""
                when: !named.activeFocus || !root.isOn
            }
        }
    }
    Field {
        mono: true
        text: root.text
        visible: root.kind === "text" || root.kind === "count"
        width: root.kind === "count" ? 96 : root.width
        Accessible.name: root.label

        onAccepted: root.accepted()
        onTextEdited: root.edited(text)
    }
    TextBox {
        id: box

        mono: root.takesLines
        value: root.text
        visible: root.takesLines || root.kind === "prose"
        width: root.width
        Accessible.name: root.label

        onEdited: text => root.edited(text)
    }
}
