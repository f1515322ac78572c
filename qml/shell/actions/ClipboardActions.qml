import QtQuick
import Jobgate.Console
import Jobgate.Ui

QtObject {
    required property Toast toast

    function copy(text: string): void {
        Desktop.copy(text);
        toast.show("Copied to the clipboard");
    }
}
