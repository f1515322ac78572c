pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

// A file's name over some of its lines.
Column {
    id: root

    required property WindowActions actions
    required property excerptInfo excerpt
    required property string tone
    // Before the path, such as "Card".
    property string title
    // At the top of its box, whose outline and corners it then shares.
    property bool first: false
    // How many lines to show at most, and how many of those should come before the marked one.
    property int room: 100
    property int lead: 1
    readonly property list<lineInfo> lines: {
        const all = Array.from(excerpt.lines);
        const first = Math.max(0, Math.min(excerpt.markedRow - lead, all.length - room));
        return all.slice(first, first + room);
    }

    bottomPadding: lines.length > 0 ? 3 : 0
    visible: excerpt.exists

    Rectangle {
        color: Theme.panel
        height: root.title ? 28 : 24
        radius: root.first ? Theme.radius : 0
        width: root.width

        RowLayout {
            anchors.fill: parent
            anchors.leftMargin: 12
            anchors.rightMargin: 4
            spacing: 8

            Caption {
                font.weight: Font.Medium
                text: root.title
                visible: text !== ""
            }
            Mono {
                color: Theme.text3
                font.pixelSize: root.title ? 12 : 11
                text: root.title && root.excerpt.builtIn ? "" : root.title ? root.excerpt.path : root.excerpt.label
                Layout.fillWidth: true
            }
            PushButton {
                flat: true
                iconName: root.excerpt.builtIn ? "code-slash" : "box-arrow-up-right"
                implicitHeight: 22
                textColor: Theme.text3
                tip: root.excerpt.builtIn ? "View the built-in policy" : "Open in editor"

                onClicked: root.actions.sources.edit(root.excerpt.place)
            }
        }
        Divider {
            width: parent.width
            visible: !root.first
        }
        Divider {
            anchors.bottom: parent.bottom
            width: parent.width
        }
    }
    Item {
        height: root.lines.length > 0 ? 2 : 0
        width: 1
    }
    Repeater {
        model: root.lines

        SourceLine {
            required property lineInfo modelData

            gutter: 22 + 7 * Math.max(2, String(root.lines[root.lines.length - 1]?.number).length)
            line: modelData
            tone: root.tone
            width: root.width
        }
    }
}
