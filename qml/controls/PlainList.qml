import QtQuick
import QtQuick.Templates as T
import Jobgate.Ui

ListView {
    boundsBehavior: Flickable.StopAtBounds
    clip: true
    pixelAligned: true
    Accessible.role: Accessible.List

    T.ScrollBar.vertical: Scroller {}
}
