import QtQuick
import Jobgate.Ui

Row {
    id: root

    required property int added
    required property int removed

    spacing: 8

    Mono {
        color: Theme.good
        height: 18
        text: "+" + root.added
        visible: root.added > 0
        Accessible.name: Words.counted(root.added, "line") + " added"
    }
    Mono {
        color: Theme.bad
        height: 18
        text: "-" + root.removed
        visible: root.removed > 0
        Accessible.name: Words.counted(root.removed, "line") + " removed"
    }
}
