pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

// What a runner runs, where its requests go, and what it may see.
ColumnLayout {
    id: root

    required property runnerForm form
    required property bool isNew
    required property bool locked
    property alias name: name.text
    readonly property alias nameInput: name.input
    property string agent: form.shown.agent
    property string chosenApi: form.shown.api
    property list<string> seen: Array.from(form.shown.dataClasses)
    property bool wantsToolchains: form.shown.toolchains
    property runnerText typed
    property agentInfo noAgent
    readonly property agentInfo preset: Array.from(form.agents).find(one => one.value === agent) ?? noAgent
    readonly property bool isCommand: agent === ""
    readonly property string api: Array.from(preset.apis).includes(chosenApi) ? chosenApi : preset.apis[0] ?? ""
    readonly property bool mayHaveToolchains: Array.from(seen).includes(form.toolchainsClass)
    readonly property bool isComplete: isCommand ? command.text.trim() !== "" : preset.endpoint !== "" || (endpoint.text.trim() !== "" && model.text.trim() !== "")
    // It changes with any of the fields.
    readonly property string contents: JSON.stringify([agent, command.text, model.text, api, endpoint.text, key.text, Array.from(seen), wantsToolchains])

    signal accepted

    function choose(value: string): void {
        if (isNew && (name.text === "" || name.text === agent))
            name.text = value;
        agent = value;
    }

    function entered(): runnerText {
        typed.agent = agent;
        typed.command = isCommand ? command.text : "";
        typed.api = isCommand && endpoint.text.trim() === "" ? "" : api;
        typed.endpoint = endpoint.text;
        typed.model = model.text;
        typed.key = key.text;
        typed.dataClasses = seen;
        typed.toolchains = wantsToolchains && mayHaveToolchains;
        return typed;
    }

    spacing: 10

    Segments {
        choices: root.form.agents
        enabled: !root.locked
        value: root.agent
        Accessible.role: Accessible.Grouping
        Accessible.name: "Agent"

        onChosen: value => root.choose(value)
    }
    Detail {
        id: command

        hint: "my-agent --task {goal}"
        label: "Command"
        text: root.form.shown.command
        visible: root.isCommand
    }
    GridLayout {
        columnSpacing: 12
        columns: 3
        rowSpacing: 10

        Detail {
            id: name

            hint: "What cards call it"
            label: "Name"
            locked: !root.isNew
        }
        Detail {
            id: model

            hint: root.isCommand || root.preset.endpoint ? "The agent's own choice" : "Required"
            label: "Model"
            text: root.form.shown.model
        }
        ColumnLayout {
            spacing: 4
            Layout.fillWidth: true
            Layout.preferredWidth: 100

            Caption {
                font.weight: Font.Medium
                text: "API"
                Accessible.ignored: true
            }
            MenuButton {
                choices: Words.choices(root.preset.apis)
                enabled: !root.locked && choices.length > 1
                menuWidth: 200
                text: root.api
                value: root.api
                Accessible.name: "API"
                Accessible.description: text

                onChosen: value => root.chosenApi = value
            }
        }
        Detail {
            id: endpoint

            hint: root.preset.endpoint || (root.isCommand ? "None, so no network" : "Required, as in https://models.example/v1")
            label: "Endpoint"
            text: root.form.shown.endpoint
            Layout.columnSpan: 2
        }
        Detail {
            id: key

            hint: root.preset.key && endpoint.text.trim() === "" ? root.preset.key : "No key is sent"
            label: "Variable with the key"
            text: root.form.shown.key
        }
    }
    Caption {
        font.weight: Font.Medium
        text: "It may see"
        Accessible.ignored: true
        Layout.bottomMargin: -6
    }
    Flow {
        enabled: !root.locked
        spacing: 20
        Layout.bottomMargin: -6
        Layout.fillWidth: true

        Repeater {
            model: root.form.dataClasses

            Toggle {
                required property string modelData

                checked: Array.from(root.seen).includes(modelData)
                text: modelData

                onClicked: root.seen = checked ? Array.from(root.seen).filter(other => other !== modelData) : [...root.seen, modelData]
            }
        }
    }
    Toggle {
        checked: root.wantsToolchains && root.mayHaveToolchains
        enabled: !root.locked && root.mayHaveToolchains
        opacity: root.mayHaveToolchains ? 1 : 0.6
        text: "Dependencies and toolchains, so that it can run tests" + (root.mayHaveToolchains ? "" : ` (needs ${root.form.toolchainsClass})`)

        onClicked: root.wantsToolchains = !root.wantsToolchains
    }
    Divider {
        Layout.fillWidth: true
    }

    component Detail: LabelledField {
        locked: root.locked
        mono: true

        onAccepted: root.accepted()
    }
}
