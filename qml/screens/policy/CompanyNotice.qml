import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

// Says which repositories lack the company's latest policy, and leads to the pull.
Rectangle {
    id: root

    required property Workspace workspace
    required property WindowActions actions

    color: Theme.panel
    implicitHeight: line.implicitHeight + 14
    visible: workspace.companyNotice !== ""

    Divider {
        anchors.bottom: parent.bottom
        width: parent.width
    }
    RowLayout {
        id: line

        anchors.verticalCenter: parent.verticalCenter
        spacing: 8
        width: root.width - 48
        x: 24

        Icon {
            color: root.workspace.hasOldCopies ? Theme.warn : Theme.text3
            name: "building"
        }
        Message {
            message: root.workspace.companyNotice
            Layout.fillWidth: true
        }
        LinkButton {
            text: root.workspace.hasOldCopies ? "Update…" : "Choose one…"

            onClicked: root.actions.company.pull(!root.workspace.hasOldCopies)
        }
    }
}
