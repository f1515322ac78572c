import QtQuick
import Jobgate.Ui

Rectangle {
    id: root

    required property real maximumWidth
    property string message

    function show(text: string): void {
        message = text;
        lifetime.restart();
    }

    function hide(): void {
        lifetime.stop();
    }

    color: Theme.text
    height: label.height + 14
    objectName: "toast"
    radius: Theme.radius
    visible: lifetime.running
    width: label.width + 28

    Message {
        id: label

        anchors.centerIn: parent
        color: Theme.surface
        message: root.message
        width: Math.min(implicitWidth, root.maximumWidth)
        Accessible.role: Accessible.AlertMessage
    }
    Timer {
        id: lifetime

        interval: 2000 + 50 * root.message.length
    }
}
