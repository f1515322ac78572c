import QtQuick
import Jobgate.Console
import Jobgate.Ui

// A screen with a tab. List one in Main.qml, and it gets its tab, its Ctrl+digit and the keys that all screens share.
FocusScope {
    id: root

    required property Workspace workspace
    required property Preferences preferences
    required property WindowActions actions
    // As `--screen` takes it.
    required property string name
    required property string title
    required property string iconName
    // A count on its tab, in the colours of a key of Theme.tones; below zero if it never has one.
    property int badge: -1
    property string badgeTone: "blocked"
    property bool unsaved: false
    // Otherwise the start screen stands in for it.
    property bool available: workspace.phase === Workspace.Checked
    // Among several, the one that its selection is in.
    property string repository
    // Of the controls at its foot, which no message may cover.
    property real footHeight: 0
    // For the status bar.
    property string command: workspace.command
    property string checkedText: workspace.checkedText
    // What the palette offers of this screen.
    property list<Command> commands
    // What `j` and `k`, `/` and `e` act on.
    required property RowView mainView
    required property Field searchField
    required property placeHandle editablePlace
    readonly property RowView focusedView: Window.activeFocusItem instanceof RowView ? Window.activeFocusItem as RowView : mainView
    readonly property CardChanger changer: actions.cards.changer
    // Ctrl+Z takes the changes to cards first, and then the edits to the policy.
    property bool undoesCards: true

    function undoesOrRedoes(event: var): bool {
        return undoesCards && event.key === Qt.Key_Z && (event.modifiers & Qt.ControlModifier) !== 0 && (event.modifiers & Qt.ShiftModifier ? changer.canRedo : changer.canUndo);
    }

    onVisibleChanged: {
        if (visible)
            mainView.forceActiveFocus();
    }
    Keys.onShortcutOverride: event => event.accepted = undoesOrRedoes(event)
    Keys.onPressed: event => {
        event.accepted = undoesOrRedoes(event);
        if (event.accepted && !(event.modifiers & Qt.ShiftModifier))
            changer.undo();
        else if (event.accepted)
            changer.redo();
    }
    Keys.onEscapePressed: {
        if (mainView.activeFocus)
            (searchField as SearchField)?.list.clearFilters();
        mainView.forceActiveFocus();
    }

    Shortcut {
        enabled: root.searchField.visible
        sequence: "/"

        onActivated: {
            root.searchField.forceActiveFocus();
            root.searchField.selectAll();
        }
    }
    Shortcut {
        enabled: root.visible && root.editablePlace.exists
        sequence: "E"

        onActivated: root.actions.sources.edit(root.editablePlace)
    }
    Shortcut {
        enabled: root.visible
        sequence: "J"

        onActivated: root.focusedView.step(1)
    }
    Shortcut {
        enabled: root.visible
        sequence: "K"

        onActivated: root.focusedView.step(-1)
    }
}
