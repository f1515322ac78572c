pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Jobgate.Console
import Jobgate.Ui

// A file's text to edit, with numbered lines. Its owner holds the text: bind `value`.
Box {
    id: root

    required property string label
    property alias value: area.value
    property list<faultInfo> marks
    // Where each line begins in the text.
    readonly property list<int> starts: {
        let next = 0;
        return area.text.split("\n").map(line => (next += line.length + 1) - line.length - 1);
    }
    readonly property int firstInView: area.contentHeight > 0 ? area.text.slice(0, area.positionAt(0, view.contentY)).split("\n").length - 1 : 0

    signal edited(string text)

    function toneOfLine(line: int): string {
        return Array.from(marks).find(mark => mark.line === line)?.tone ?? "";
    }

    function goTo(line: int): void {
        area.forceActiveFocus();
        area.cursorPosition = starts[line - 1] ?? area.length;
        view.contentY = Math.max(0, Math.min(area.cursorRectangle.y - view.height / 3, view.contentHeight - view.height));
    }

    Item {
        anchors.fill: view
        anchors.leftMargin: -view.x + 1
        clip: true

        // Only the lines in view; their heights vary with their scripts.
        Repeater {
            model: Math.ceil(view.height / 14)

            Rectangle {
                id: row

                required property int index
                readonly property int line: root.firstInView + index + 1
                readonly property rect place: area.contentHeight > 0 ? area.positionToRectangle(Math.min(root.starts[line - 1] ?? 0, area.length)) : Qt.rect(0, 0, 0, 0)

                color: Theme.tones[root.toneOfLine(line)]?.tint ?? "transparent"
                height: place.height
                visible: line <= root.starts.length
                width: root.width - 2
                y: place.y - view.contentY

                Mono {
                    color: Theme.text3
                    font.pixelSize: 11
                    height: row.height
                    horizontalAlignment: Text.AlignRight
                    text: row.line
                    width: 40

                    Accessible.ignored: true
                }
            }
        }
    }
    Flickable {
        id: view

        anchors.fill: parent
        anchors.leftMargin: 44
        anchors.margins: 2
        boundsBehavior: Flickable.StopAtBounds
        clip: true

        T.ScrollBar.horizontal: Scroller {}
        T.ScrollBar.vertical: Scroller {}
        T.TextArea.flickable: TextBox {
            id: area

            background: null
            horizontalAlignment: TextEdit.AlignLeft
            mono: true
            value: ""
            wrapMode: TextEdit.NoWrap

            Accessible.name: root.label

            onEdited: text => root.edited(text)
        }
    }
}
