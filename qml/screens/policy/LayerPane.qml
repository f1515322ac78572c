pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

// The layers, and below them the keys of the chosen one.
Rectangle {
    id: root

    required property PolicyBrowser browser
    readonly property alias layerView: layers

    signal editorWanted

    color: Theme.panel

    Keys.onRightPressed: editorWanted()

    Heading {
        color: Theme.text2
        font.pixelSize: 12
        height: 18
        text: "Layers"
        x: 16
        y: 12
    }
    RowView {
        id: layers

        height: Math.min(count, Math.floor(root.height * 0.36 / Theme.rowHeight) + 0.5) * Theme.rowHeight
        objectName: "layers"
        rows: root.browser.layers
        width: parent.width
        y: 36
        Accessible.name: "Layers"

        delegate: SelectableRow {
            id: tier

            required property layerRowInfo folder

            divided: false
            view: layers
            Accessible.name: folder.title + (folder.exists ? "" : ", no policy") + (folder.unsaved ? ", unsaved" : "")

            Divider {
                height: parent.height
                visible: tier.folder.depth > 0
                x: 22
            }
            RowLayout {
                anchors.fill: parent
                anchors.leftMargin: 16 + (tier.folder.depth > 0 ? 8 + 14 * Math.min(tier.folder.depth, 4) : 0)
                anchors.rightMargin: 16
                spacing: 8

                Icon {
                    color: tier.selected ? Theme.accent : Theme.text2
                    name: tier.folder.exists ? tier.folder.iconName : "folder2"
                }
                Caption {
                    color: tier.folder.exists ? Theme.text : Theme.text2
                    font.pixelSize: 13
                    font.weight: tier.folder.exists ? Font.Medium : Font.Normal
                    text: tier.folder.name
                    Accessible.ignored: true
                    Layout.fillWidth: true
                    Layout.maximumWidth: Math.ceil(implicitWidth)
                }
                Dot {
                    visible: tier.folder.unsaved
                }
                Tally {
                    text: tier.folder.tally
                }
            }
        }

        onActivated: root.editorWanted()
    }
    Divider {
        id: rule

        width: parent.width
        y: layers.y + layers.height + 12
    }
    RowView {
        id: keys

        anchors.bottom: parent.bottom
        anchors.top: rule.bottom
        anchors.topMargin: 8
        reuseItems: false
        rows: root.browser.keys
        width: parent.width
        Accessible.name: "Keys of the policy"

        delegate: SelectableRow {
            id: key

            required property keyRowInfo policyKey

            divided: false
            height: policyKey.isGroup ? 28 : 24
            opensOnClick: true
            showsSelection: keys.activeFocus
            view: keys
            Accessible.name: policyKey.isGroup ? `${policyKey.label}, ${policyKey.folded ? "folded" : "open"}` : `${policyKey.label}: ${policyKey.tally}${policyKey.unsaved ? ", unsaved" : ""}`

            Icon {
                anchors.verticalCenter: parent.verticalCenter
                color: Theme.text3
                name: !key.policyKey.isGroup ? "" : key.policyKey.folded ? "chevron-right" : "chevron-down"
                size: 11
                x: 15
            }
            RowLayout {
                anchors.fill: parent
                anchors.leftMargin: 32
                anchors.rightMargin: 16
                spacing: 6

                Caption {
                    color: key.policyKey.isSet ? Theme.text : Theme.text2
                    font.weight: key.policyKey.isGroup ? Font.DemiBold : key.policyKey.isSet ? Font.Medium : Font.Normal
                    text: key.policyKey.label
                    Accessible.ignored: true
                    Layout.fillWidth: true
                    Layout.maximumWidth: Math.ceil(implicitWidth)
                }
                Dot {
                    visible: key.policyKey.unsaved
                }
                Tally {
                    text: key.policyKey.tally
                }
            }
        }

        onActivated: {
            if (root.browser.openKey())
                root.editorWanted();
        }
    }

    component Tally: Caption {
        color: Theme.text3
        horizontalAlignment: Text.AlignRight
        Accessible.ignored: true
        Layout.fillWidth: true
        Layout.minimumWidth: Math.ceil(implicitWidth)
    }
}
