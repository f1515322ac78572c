import QtQuick
import Jobgate.Ui

Caption {
    font.pixelSize: 16
    font.weight: Font.DemiBold
    Accessible.role: Accessible.Heading
}
