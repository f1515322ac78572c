pragma Singleton

import QtQuick
import Jobgate.Ui

QtObject {
    function counted(count: int, noun: string): string {
        return count + " " + noun + (count === 1 ? "" : "s");
    }

    // A message as a screen reader should say it.
    function spoken(message: string): string {
        return message.split("`").join("");
    }

    // A message as rich text: all of it escaped, and its values in the mono face.
    function markup(message: string, valueSize: int): string {
        const escaped = message.replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;");
        const opening = `<span style="font-family: '${Theme.mono}'; font-size: ${valueSize}px; white-space: pre-wrap">`;
        return escaped.replace(/`([^`]*)`/g, opening + "$1</span>");
    }
}
