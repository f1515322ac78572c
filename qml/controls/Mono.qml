import QtQuick
import Jobgate.Ui

// A path, value or command.
Caption {
    elide: Text.ElideMiddle
    font.family: Theme.mono
}
