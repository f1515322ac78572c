import QtQuick
import Jobgate.Ui

// One of the icons that resources/icons/bootstrap.txt names.
Image {
    required property string name
    property color color: Theme.text2
    property int size: 14

    source: name ? `image://icon/${name}/${color.toString().slice(1)}` : ""
    sourceSize.height: size
    sourceSize.width: size
    visible: name !== ""
}
