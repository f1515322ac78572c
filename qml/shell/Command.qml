import QtQuick

// Something that the palette lists while it is enabled. It need not have a key.
Shortcut {
    required property string title
    required property string iconName
    // As the palette shows them.
    readonly property string keys: portableText.length === 1 ? portableText.toLowerCase() : portableText.split("+").join(" ")
}
