import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

// Narrows a list to one of `options`; the empty value stands for all.
MenuButton {
    required property string title
    required property string allLabel
    required property list<choice> options

    choices: [{
            "value": "",
            "label": allLabel
        }, ...options]
    flat: true
    highlighted: value !== ""
    text: value === "" ? title : Array.from(options).find(option => option.value === value)?.label ?? Desktop.printable(value)
    Accessible.name: value === "" ? title : `${title}: ${text}`
    Layout.fillWidth: value !== ""
    Layout.maximumWidth: Math.min(implicitWidth, 170)
}
