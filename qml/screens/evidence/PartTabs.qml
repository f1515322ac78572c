pragma ComponentBehavior: Bound

import QtQuick
import Jobgate.Console
import Jobgate.Ui

// As many tabs as fit, and a menu of the rest.
Item {
    id: root

    required property PartList parts
    property partTab blank
    readonly property list<partTab> tabs: parts.tabs
    readonly property int fitting: {
        let end = 0;
        const ends = Array.from(tabs, tab => end += metrics.advanceWidth(tab.label) + (tab.count ? metrics.advanceWidth(tab.count) + 6 : 0) + 21);
        return end <= width ? tabs.length : ends.filter(tabEnd => tabEnd <= width - 100).length;
    }
    readonly property string currentInMenu: Array.from(tabs).slice(fitting).find(tab => tab.value === parts.tab)?.label ?? ""

    height: 36

    FontMetrics {
        id: metrics

        font.family: Theme.sans
        font.pixelSize: 12
        font.weight: Font.Medium
    }
    Row {
        y: 4

        Repeater {
            // By index, so that another packet leaves the buttons, and the focus, in place.
            model: root.fitting

            PushButton {
                id: button

                required property int index
                readonly property partTab tab: root.tabs[index] ?? root.blank
                readonly property bool isCurrent: tab.value === root.parts.tab

                flat: true
                suffix: tab.count
                text: tab.label
                textColor: isCurrent ? Theme.text : Theme.text2
                Accessible.role: Accessible.PageTab
                Accessible.name: text + " tab"
                Accessible.selected: isCurrent

                onClicked: root.parts.showTab(tab.value)

                Underline {
                    visible: button.isCurrent
                }
            }
        }
        MenuButton {
            choices: Array.from(root.tabs).slice(root.fitting)
            flat: true
            menuWidth: 220
            text: root.currentInMenu || "More"
            textColor: root.currentInMenu ? Theme.text : Theme.text2
            value: root.parts.tab
            visible: root.fitting < root.tabs.length
            width: Math.min(implicitWidth, root.width - x)
            Accessible.name: "More tabs"
            Accessible.description: root.currentInMenu

            onChosen: value => root.parts.showTab(value)

            Underline {
                visible: root.currentInMenu !== ""
            }
        }
    }

    component Underline: Rectangle {
        color: Theme.accent
        height: 2
        width: parent.width - 20
        x: 10
        y: 30
    }
}
