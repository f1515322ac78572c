import QtQuick
import Jobgate.Console
import Jobgate.Ui

// One line of an excerpt. A line that is too long slides left until its marked value shows.
Rectangle {
    id: root

    required property lineInfo line
    // A key of Theme.tones, or empty to mark nothing.
    required property string tone
    property int gutter: 36
    readonly property bool isMarked: line.isMarked && tone !== ""
    // The policy's end is pointed at; only what is at fault is underlined.
    readonly property bool isUnderlined: isMarked && tone !== "reference" && line.marked !== ""

    color: isMarked ? Theme.tones[tone].tint : "transparent"
    height: Theme.sourceLineHeight
    Accessible.role: Accessible.StaticText
    Accessible.name: `Line ${line.number}: ${line.key}${line.before}${line.marked}${line.after}`

    Mono {
        color: Theme.text3
        font.pixelSize: 11
        height: parent.height
        horizontalAlignment: Text.AlignRight
        text: root.line.number
        width: root.gutter - 10
        Accessible.ignored: true
    }
    Item {
        id: window

        clip: code.width > width
        height: parent.height
        width: parent.width - x - 4
        x: root.gutter - 2

        Row {
            id: code

            x: root.isMarked ? 2 + Math.max(-value.x, Math.min(0, window.width - 16 - value.x - value.width)) : 2

            Piece {
                color: Theme.accent
                text: root.line.key
            }
            Piece {
                elide: root.isMarked ? Text.ElideNone : Text.ElideRight
                text: Words.fromLeft(root.line.before)
                width: root.isMarked ? implicitWidth : Math.min(implicitWidth, Math.max(1, window.width - x - 8))
            }
            Piece {
                id: value

                color: root.isMarked && !root.isUnderlined ? Theme.accent : Theme.text
                text: root.line.marked

                Rectangle {
                    anchors.fill: parent
                    anchors.bottomMargin: 1
                    anchors.leftMargin: -2
                    anchors.rightMargin: -2
                    anchors.topMargin: 1
                    color: root.isUnderlined ? Theme.tones[root.tone].mark : "transparent"
                    radius: 2
                    visible: root.isUnderlined
                    z: -1

                    Rectangle {
                        anchors.bottom: parent.bottom
                        color: root.isUnderlined ? Theme.tones[root.tone].color : "transparent"
                        height: 2
                        width: parent.width
                    }
                }
            }
            Piece {
                elide: Text.ElideRight
                text: Words.fromLeft(root.line.after)
                width: Math.min(implicitWidth, Math.max(1, window.width - code.x - x - 6))
            }
        }
    }

    component Piece: Mono {
        elide: Text.ElideNone
        height: Theme.sourceLineHeight
        Accessible.ignored: true
    }
}
