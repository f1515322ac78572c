import QtQuick
import QtQuick.Layouts
import Jobgate.Console
import Jobgate.Ui

// What comes after the review: the packet's branch, its merge and closing the job, or else another attempt.
Rectangle {
    id: root

    required property WindowActions actions
    required property packetInfo packet
    readonly property bool isApproved: packet.review === "approved" && !packet.stale
    readonly property bool isMerged: packet.mergedInto !== ""
    readonly property bool awaitsMerge: packet.branch !== "" && !isMerged
    readonly property bool isIrregular: (isMerged || awaitsMerge) && packet.branchObstacle !== "" && !packet.isJobClosed && !packet.supersededBy
    readonly property bool warns: isIrregular || packet.applyObstacle !== ""
    readonly property bool offersBranch: packet.hasDiff && packet.branch === "" && !isMerged && packet.applyObstacle === ""
    readonly property bool offersClosing: packet.jobPath !== "" && !packet.isJobClosed && (isMerged || (isApproved && !packet.hasDiff && !packet.supersededBy))
    readonly property bool isRejected: packet.review === "rejected"
    readonly property bool hasGoneWrong: packet.status === "failed" || packet.status === "unfinished"
    readonly property string comment: isRejected && !packet.stale ? packet.latestReview.reason : ""
    readonly property bool offersRetry: (isRejected || packet.noLongerApplies || (hasGoneWrong && packet.runnerName !== "")) && packet.jobPath !== "" && !packet.isJobClosed && !packet.supersededBy && !isMerged
    readonly property string standing: {
        if (isMerged)
            return `Merged into \`${packet.mergedInto}\`` + (packet.isJobClosed ? ", and the job is closed." : isIrregular ? `. ${packet.branchObstacle}.` : ".");
        if (packet.isJobClosed)
            return "The job is closed, so this packet is judged as of its own day.";
        if (packet.noLongerApplies)
            return "Later commits have changed the same lines, so this diff no longer applies.";
        if (awaitsMerge && packet.branchObstacle)
            return `Do not merge \`${packet.branch}\`. ${packet.branchObstacle}.`;
        if (packet.applyObstacle)
            return packet.applyObstacle;
        if (awaitsMerge)
            return `The branch \`${packet.branch}\` holds this diff, ready to merge.`;
        if (offersRetry)
            return isRejected ? "The agent never sees a review, so say in the card what to change." : "Another run starts afresh, from the card as it is then.";
        if (offersClosing)
            return "Approved, with no diff to merge.";
        if (!offersBranch || packet.branchObstacle !== "" || packet.supersededBy !== "")
            return "";
        return isApproved ? "Approved. Making a branch leaves your work tree as it is." : "Not reviewed yet. The policy needs no approval, so you can make a branch now.";
    }

    function closeJob(): void {
        actions.cards.changer.close([packet.jobPath]);
    }

    color: warns ? Theme.warnTint : offersClosing || (isApproved && offersBranch) ? Theme.goodTint : Theme.panel
    implicitHeight: visible ? Math.max(44, words.height + 16) : 0
    visible: standing !== ""

    Divider {
        width: root.width
    }
    RowLayout {
        anchors.fill: parent
        anchors.leftMargin: 24
        anchors.rightMargin: 16
        spacing: 8

        Icon {
            color: root.warns ? Theme.warn : Theme.text2
            name: root.warns ? "exclamation-triangle" : root.offersRetry ? "arrow-counterclockwise" : root.packet.hasDiff ? "git" : "check2-all"
        }
        Message {
            id: words

            color: Theme.text
            message: root.standing
            Layout.fillWidth: true
            Layout.rightMargin: 8
        }
        PushButton {
            iconName: "pencil"
            primary: root.isRejected && !root.packet.stale
            text: root.comment ? "Add the comment to the goal…" : "Edit card"
            visible: root.offersRetry && !root.packet.noLongerApplies

            onClicked: root.actions.cards.addToGoal(root.packet.jobPath, root.comment)
        }
        PushButton {
            iconName: "play-fill"
            primary: !root.isRejected || root.packet.noLongerApplies || root.packet.stale
            text: "Run again"
            visible: root.offersRetry

            onClicked: root.actions.runs.run([root.packet.jobPath], root.packet.runnerName)
        }
        PushButton {
            iconName: "git"
            primary: root.isApproved
            text: "Make a branch"
            visible: root.offersBranch && !root.packet.isJobClosed && !root.offersRetry

            onClicked: root.actions.branches.makeBranch(root.packet.path)
        }
        PushButton {
            iconName: "clipboard"
            text: "Copy the merge command"
            tip: root.packet.mergeCommand
            visible: root.awaitsMerge && !root.packet.branchObstacle && !root.packet.applyObstacle

            onClicked: root.actions.clipboard.copy(root.packet.mergeCommand)
        }
        PushButton {
            iconName: "check2-all"
            primary: !root.isIrregular
            text: "Close job"
            visible: root.offersClosing

            onClicked: root.closeJob()
        }
    }
}
