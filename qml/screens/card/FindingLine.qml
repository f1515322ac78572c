import QtQuick
import Jobgate.Ui

// A message behind the icon of its tone.
Message {
    id: root

    // A key of Theme.tones.
    required property string tone

    color: Theme.tones[tone].color
    leftPadding: 19

    Icon {
        color: Theme.tones[root.tone].color
        name: Theme.tones[root.tone].icon
        size: 13
        y: 3
    }
}
