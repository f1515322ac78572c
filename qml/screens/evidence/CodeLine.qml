import QtQuick
import Jobgate.Console
import Jobgate.Ui

// A numbered line, wrapped so that none of it is out of sight.
Rectangle {
    id: root

    required property partLine line
    readonly property bool isAdded: line.kind === PartLineKind.Added
    readonly property bool isRemoved: line.kind === PartLineKind.Removed
    readonly property bool isMarked: line.marked !== ""
    readonly property string whole: line.text + line.marked + line.after
    readonly property int number: line.newNumber || line.oldNumber || 0
    readonly property string spoken: (isAdded ? "Added line " : isRemoved ? "Removed line " : number > 0 ? "Line " : "") + (number > 0 ? number + ": " : "") + whole
    readonly property int gutter: line.kind === PartLineKind.Text ? 64 : line.kind === PartLineKind.Note ? 12 : 96

    color: isAdded ? Theme.goodTint : isRemoved ? Theme.badTint : line.kind === PartLineKind.Note ? Theme.panel : "transparent"
    height: Theme.sourceLineHeight * Math.max(1, Math.round((isMarked ? rich : plain).implicitHeight / Theme.sourceLineHeight))

    Gutter {
        text: root.line.oldNumber || ""
        width: 36
    }
    Gutter {
        text: root.line.newNumber || ""
        width: root.line.kind === PartLineKind.Text ? 52 : 72
    }
    Gutter {
        color: root.isAdded ? Theme.good : Theme.bad
        text: root.isAdded ? "+" : root.isRemoved ? "-" : ""
        width: 86
    }
    Code {
        id: plain

        color: root.line.kind === PartLineKind.Note ? Theme.text3 : Theme.text
        text: root.isMarked ? "" : Words.fromLeft(root.whole)
        width: root.width - x - 8
        x: root.gutter
    }
    // Only rich text can colour part of a wrapped line. It is slow, so it is kept to the lines that need it.
    Code {
        id: rich

        text: root.line.marked ? `<span style="white-space: pre-wrap">${Words.escaped(root.line.text)}<span style="background-color: ${root.isAdded ? Theme.goodMark : Theme.badMark}">${Words.escaped(root.line.marked)}</span>${Words.escaped(root.line.after)}</span>` : ""
        textFormat: Text.RichText
        visible: root.isMarked
        width: plain.width
        x: root.gutter
        // Rich text puts a line's spare height above it, and plain text below.
        y: -2
    }

    component Gutter: Mono {
        color: Theme.text3
        elide: Text.ElideNone
        font.pixelSize: 11
        height: Theme.sourceLineHeight
        horizontalAlignment: Text.AlignRight
        Accessible.ignored: true
    }
    component Code: Mono {
        elide: Text.ElideNone
        lineHeight: Theme.sourceLineHeight
        lineHeightMode: Text.FixedHeight
        verticalAlignment: Text.AlignTop
        wrapMode: Text.Wrap
        y: 2
        Accessible.ignored: true
    }
}
