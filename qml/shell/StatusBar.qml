import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

Rectangle {
    id: root

    required property Workspace workspace
    required property WindowActions actions
    required property string command
    required property string checkedText
    // The screen shows a draft.
    required property bool unsaved
    // A check that is over in a moment shows no progress, so that saving a file does not make the window flicker.
    required property bool slow
    readonly property bool hasResult: workspace.phase === Workspace.Checked
    readonly property bool showsProgress: slow && workspace.phase !== Workspace.Opening

    color: Theme.chrome
    implicitHeight: 28

    Divider {
        width: parent.width
    }
    RowLayout {
        anchors.fill: parent
        anchors.leftMargin: 16
        anchors.rightMargin: 8
        anchors.topMargin: 1
        spacing: 8

        Icon {
            color: Theme.text3
            name: root.command ? "terminal" : ""
            size: 13
        }
        Mono {
            text: Desktop.printable(root.command)
            Layout.fillWidth: true
            Layout.maximumWidth: Math.ceil(implicitWidth)
        }
        BarButton {
            iconName: "clipboard"
            text: "Copy"
            visible: root.command !== ""
            Accessible.name: "Copy the command"

            onClicked: root.actions.clipboard.copy(root.command)
        }
        Caption {
            color: Theme.text3
            text: "(gives this answer once saved)"
            visible: root.unsaved && root.hasResult
        }
        Item {
            Layout.fillWidth: true
        }
        ProgressLine {
            id: progress

            implicitWidth: 96
            visible: root.showsProgress
            workspace: root.workspace
        }
        Icon {
            color: Theme.warn
            name: root.workspace.outdated && !root.showsProgress ? "exclamation-triangle" : ""
            size: 13
        }
        Caption {
            color: root.workspace.outdated && !root.showsProgress ? Theme.warn : Theme.text3
            text: root.showsProgress ? progress.text : root.workspace.outdated ? "Check cancelled; this may be out of date" : root.unsaved ? "Nothing is written until you save" : root.checkedText
            visible: root.hasResult || root.showsProgress || root.workspace.outdated
        }
        LinkButton {
            text: "Cancel"
            visible: root.showsProgress

            onClicked: root.workspace.cancel()
        }
        Separator {
            visible: branch.visible
        }
        Icon {
            color: Theme.text3
            name: branch.visible ? "git" : ""
            size: 13
            Layout.rightMargin: -3
        }
        Caption {
            id: branch

            color: Theme.text3
            text: root.workspace.branch
            visible: root.hasResult && text !== ""
            Layout.maximumWidth: 160
        }
        Separator {
            visible: root.hasResult
        }
        KeyCap {
            text: "?"
            Layout.rightMargin: -8
        }
        BarButton {
            text: "Keys"

            onClicked: root.actions.dialogs.showKeys()
        }
    }

    component BarButton: PushButton {
        flat: true
        font.weight: Font.Normal
        horizontalPadding: 6
        implicitHeight: 22
    }
    component Separator: Divider {
        color: Theme.buttonEdge
        implicitHeight: 12
        Layout.leftMargin: 4
        Layout.rightMargin: 4
    }
}
