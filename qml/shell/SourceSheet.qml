pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Jobgate.Console
import Jobgate.Ui

// A whole file, masked as any excerpt is.
Sheet {
    id: root

    required property excerptInfo source
    required property bool offerEditor
    readonly property list<lineInfo> lines: source.lines

    signal editorWanted(placeHandle place)
    signal textWanted(placeHandle place)

    function leaveForEditor(): void {
        close();
        editorWanted(source.place);
    }

    preferredWidth: 860
    title: source.path

    onOpened: list.positionViewAtIndex(source.markedRow, ListView.Center)

    Shortcut {
        enabled: editorButton.visible
        sequence: "E"

        onActivated: root.leaveForEditor()
    }
    Box {
        implicitHeight: Math.max(3, root.lines.length) * Theme.sourceLineHeight + 20
        Layout.fillHeight: true
        Layout.fillWidth: true

        PlainList {
            id: list

            function scrollTo(x: real, y: real): void {
                contentX = Math.max(0, Math.min(x, contentWidth - width));
                contentY = Math.max(originY, Math.min(y, originY + contentHeight - height));
            }

            anchors.fill: parent
            anchors.bottomMargin: 4
            anchors.topMargin: 6
            contentWidth: Math.max(width, 72 + digit.advanceWidth * Math.max(0, ...Array.from(root.lines, line => (line.key + line.before + line.marked + line.after).length)))
            flickableDirection: Flickable.AutoFlickIfNeeded
            focus: true
            model: root.lines.length
            Accessible.name: root.title

            T.ScrollBar.horizontal: Scroller {}
            delegate: SourceLine {
                required property int index

                gutter: 48
                line: root.lines[index]
                tone: root.source.markedRow > 0 ? "reference" : ""
                width: list.contentWidth
            }

            Keys.onDownPressed: scrollTo(contentX, contentY + 60)
            Keys.onLeftPressed: scrollTo(contentX - 60, contentY)
            Keys.onPressed: event => {
                const distance = {
                    [Qt.Key_J]: 60,
                    [Qt.Key_K]: -60,
                    [Qt.Key_PageDown]: height - 40,
                    [Qt.Key_PageUp]: 40 - height,
                    [Qt.Key_End]: contentHeight,
                    [Qt.Key_Home]: -contentHeight
                }[event.key];
                scrollTo(contentX, contentY + (distance ?? 0));
            }
            Keys.onRightPressed: scrollTo(contentX + 60, contentY)
            Keys.onUpPressed: scrollTo(contentX, contentY - 60)
        }
        Caption {
            anchors.centerIn: parent
            color: Theme.text3
            text: "This file has no text to show."
            visible: root.lines.length === 0
        }
        TextMetrics {
            id: digit

            font.family: Theme.mono
            font.pixelSize: 12
            text: "0"
        }
    }
    RowLayout {
        spacing: 8

        Message {
            color: Theme.text3
            message: {
                if (root.source.builtIn)
                    return "This policy is part of Jobgate. Your own `jobgate.yaml` builds on it.";
                if (!root.offerEditor)
                    return "No editor opened. Name yours in `VISUAL`.";
                return root.source.isPartial ? "A long file is shown in part. Secrets are masked." : "Secrets are masked.";
            }
            Layout.fillWidth: true
        }
        PushButton {
            iconName: "pencil"
            text: "Edit here"
            visible: root.offerEditor && root.source.editable

            onClicked: {
                root.close();
                root.textWanted(root.source.place);
            }
        }
        PushButton {
            id: editorButton

            iconName: "box-arrow-up-right"
            text: "Open in editor"
            visible: root.offerEditor && !root.source.builtIn

            onClicked: root.leaveForEditor()
        }
    }
}
