import QtQuick
import QtQuick.Templates as T
import Jobgate.Ui

// Several lines of plain text, in a box that grows with them. Its owner holds the text: bind `value`.
T.TextArea {
    id: root

    required property string value
    property bool mono: false

    signal edited(string text)

    activeFocusOnTab: true
    bottomPadding: 6
    color: Theme.text
    font.family: mono ? Theme.mono : Theme.sans
    font.pixelSize: 12
    implicitHeight: Math.max(46, Math.ceil(contentHeight) + topPadding + bottomPadding)
    leftPadding: 10
    rightPadding: 10
    selectByMouse: true
    selectedTextColor: Theme.textOnAccent
    selectionColor: Theme.accent
    textFormat: TextEdit.PlainText
    topPadding: 6
    wrapMode: TextEdit.Wrap

    background: InputFrame {
        focused: root.activeFocus
    }

    onTextChanged: {
        if (text !== value && activeFocus)
            edited(text);
    }
    onValueChanged: {
        if (text === value)
            return;
        text = value;
        cursorPosition = length;
    }
    Component.onCompleted: text = value
    Keys.onBacktabPressed: nextItemInFocusChain(false).forceActiveFocus(Qt.BacktabFocusReason)
    Keys.onTabPressed: nextItemInFocusChain(true).forceActiveFocus(Qt.TabFocusReason)
}
