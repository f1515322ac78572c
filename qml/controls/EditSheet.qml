import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Jobgate.Ui

// A sheet with edits of its own, which asks before it or its window closes on them.
Sheet {
    id: root

    required property bool dirty
    // Completes "Save your edits to this".
    required property string subject
    // Unsaved edits have held up the window's closing, and not just this sheet's.
    property bool windowWaits: false

    // Call `leave` once it is saved.
    signal saveWanted

    function leave(): void {
        const window = contentItem.Window.window;
        guarded = false;
        close();
        if (windowWaits)
            window.close();
    }

    closePolicy: T.Popup.NoAutoClose
    guarded: true

    onCloseWanted: {
        windowWaits = false;
        if (dirty)
            question.open();
        else
            leave();
    }

    Connections {
        function onClosing(close: var): void {
            if (!root.guarded)
                return;
            // Another screen may have refused already.
            close.accepted = close.accepted && !root.dirty;
            root.closeWanted();
            root.windowWaits = root.dirty;
        }

        target: root.contentItem.Window.window
    }
    Shortcut {
        sequence: "Ctrl+S"

        onActivated: root.saveWanted()
    }
    Shortcut {
        sequence: "Esc"

        onActivated: root.closeWanted()
    }
    Sheet {
        id: question

        preferredWidth: 420
        title: `Save your edits to this ${root.subject}?`

        onOpened: stay.forceActiveFocus(Qt.TabFocusReason)

        Message {
            message: "They are lost otherwise."
            Layout.fillWidth: true
        }
        RowLayout {
            spacing: 8
            Layout.alignment: Qt.AlignRight

            PushButton {
                text: "Discard"

                onClicked: {
                    question.close();
                    root.leave();
                }
            }
            PushButton {
                id: stay

                text: "Keep editing"

                onClicked: question.close()
            }
            PushButton {
                primary: true
                text: "Save"

                onClicked: {
                    question.close();
                    root.saveWanted();
                }
            }
        }
    }
}
