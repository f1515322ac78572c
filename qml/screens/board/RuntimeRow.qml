import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

RowLayout {
    id: root

    required property WindowActions actions
    required property runtimeInfo modelData

    spacing: 8

    Caption {
        color: Theme.text2
        text: root.modelData.label
        Layout.preferredHeight: 24
        Layout.preferredWidth: 106
    }
    Mono {
        text: root.modelData.value
        Layout.fillWidth: true
        Layout.minimumWidth: Math.min(implicitWidth, 90)
    }
    LinkButton {
        mono: true
        text: root.modelData.source
        visible: root.modelData.place.exists
        Layout.maximumWidth: 120

        onClicked: root.actions.sources.view(root.modelData.place, true)
    }
    Mono {
        color: root.modelData.source ? Theme.text2 : Theme.bad
        font.family: root.modelData.source ? Theme.mono : Theme.sans
        text: root.modelData.source || "No source"
        visible: !root.modelData.place.exists
        Layout.maximumWidth: 120
    }
}
