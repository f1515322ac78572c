import QtQuick
import Jobgate.Ui

// A path, value or command. Without shaping there are no ligatures, so each character is itself.
Caption {
    elide: Text.ElideMiddle
    font.family: Theme.mono
    font.preferShaping: false
}
