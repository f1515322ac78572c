import QtQuick
import QtQuick.Templates as T
import Jobgate.Ui

T.TextField {
    id: root

    property bool mono: false

    color: Theme.text
    font.family: mono ? Theme.mono : Theme.sans
    font.pixelSize: 12
    implicitHeight: Theme.controlHeight
    implicitWidth: 208
    leftPadding: 10
    rightPadding: 10
    selectByMouse: true
    selectedTextColor: Theme.textOnAccent
    selectionColor: Theme.accent
    verticalAlignment: TextInput.AlignVCenter
    Accessible.name: placeholderText

    background: InputFrame {
        focused: root.activeFocus
    }

    Caption {
        anchors.fill: parent
        color: Theme.text3
        font: root.font
        leftPadding: root.leftPadding
        rightPadding: root.rightPadding
        text: root.placeholderText
        visible: root.length === 0 && root.preeditText === ""
        Accessible.ignored: true
    }
}
