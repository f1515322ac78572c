import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

// Asks before a draft is left behind.
Sheet {
    id: root

    required property PolicyDraft draft

    // The draft is saved or discarded.
    signal settled
    signal saveFailed

    preferredWidth: 440
    title: "Save the policy first?"

    Message {
        font.pixelSize: 13
        message: `${Words.counted(root.draft.steps, "edit")} to the policy will be lost unless you save.`
        Layout.fillWidth: true
    }
    RowLayout {
        spacing: 8
        Layout.topMargin: 8

        PushButton {
            text: "Discard the edits"

            onClicked: {
                root.close();
                root.draft.discard();
                root.settled();
            }
        }
        Item {
            Layout.fillWidth: true
        }
        PushButton {
            focus: true
            text: "Keep editing"

            onClicked: root.close()
        }
        PushButton {
            primary: true
            text: "Save"

            onClicked: {
                root.close();
                if (root.draft.save())
                    root.settled();
                else
                    root.saveFailed();
            }
        }
    }
}
