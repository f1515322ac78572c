import QtQuick
import QtQuick.Templates as T
import Jobgate.Ui

// A field for values, one to a line, that grows with them. Enter accepts; Shift+Enter starts a line.
Item {
    id: root

    required property string label
    property alias text: area.text
    readonly property alias input: area

    signal accepted

    function enter(event: var): void {
        if (event.modifiers & Qt.ShiftModifier)
            area.insert(area.cursorPosition, "\n");
        else
            accepted();
    }

    implicitHeight: Math.max(Theme.controlHeight, Math.min(area.implicitHeight, 110))

    InputFrame {
        anchors.fill: parent
        focused: area.activeFocus
    }
    Flickable {
        anchors.fill: parent
        boundsBehavior: Flickable.StopAtBounds
        clip: true

        T.ScrollBar.vertical: Scroller {}
        T.TextArea.flickable: T.TextArea {
            id: area

            color: Theme.text
            font.family: Theme.mono
            font.pixelSize: 12
            font.preferShaping: false
            implicitHeight: contentHeight + 12
            leftPadding: 10
            padding: 6
            selectByMouse: true
            selectedTextColor: Theme.textOnAccent
            selectionColor: Theme.accent
            textFormat: TextEdit.PlainText
            wrapMode: TextEdit.WrapAnywhere
            Accessible.name: root.label

            Keys.onBacktabPressed: nextItemInFocusChain(false).forceActiveFocus(Qt.BacktabFocusReason)
            Keys.onEnterPressed: event => root.enter(event)
            Keys.onReturnPressed: event => root.enter(event)
            Keys.onTabPressed: nextItemInFocusChain().forceActiveFocus(Qt.TabFocusReason)
        }
    }
}
