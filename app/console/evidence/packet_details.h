#pragma once

#include "console/details.h"
#include "console/evidence/packet_entry.h"
#include "console/workspace_list.h"
#include "evidence/format/what_left.h"
#include "runs/call_log.h"

// Packets and guard calls as QML displays them. But for the paths and `runnerName`, every string in them is safe to
// show.
namespace jobgate::console {

/// A guard's call, something that left, or a review.
struct RecordInfo {
    Q_GADGET
    QML_VALUE_TYPE(recordInfo)
    JOBGATE_FIELD(bool, exists);
    JOBGATE_FIELD(QString, tone);
    JOBGATE_FIELD(QString, subject);
    JOBGATE_FIELD(QString, time);
    JOBGATE_FIELD(QString, reason);

    bool operator==(const RecordInfo&) const = default;
};

struct ClaimInfo {
    Q_GADGET
    QML_VALUE_TYPE(claimInfo)
    JOBGATE_FIELD(QString, label);
    JOBGATE_FIELD(QString, standing);
    JOBGATE_FIELD(QString, reason);
};

struct PacketInfo {
    Q_GADGET
    QML_VALUE_TYPE(packetInfo)
    JOBGATE_FIELD(bool, exists);
    JOBGATE_FIELD(bool, isVerified);
    /// Its name among several, and not for display.
    JOBGATE_FIELD(QString, repository);
    JOBGATE_FIELD(QString, path);
    JOBGATE_FIELD(QString, shownPath);
    /// Its job's id, and its title and ticket, which may be empty.
    JOBGATE_FIELD(QString, name);
    JOBGATE_FIELD(QString, title);
    JOBGATE_FIELD(QString, ticket);
    JOBGATE_FIELD(QString, status);
    /// A key of Theme.tones and its words: the status, unless a sound packet is rejected or short of approvals.
    JOBGATE_FIELD(QString, badge);
    JOBGATE_FIELD(QString, badgeText);
    JOBGATE_FIELD(QString, review);
    /// "1 of 2 approvals"; empty where the policy asks for none.
    JOBGATE_FIELD(QString, approvals);
    JOBGATE_FIELD(bool, isShortOfApprovals);
    /// As in `PacketEntry`.
    JOBGATE_FIELD(int, attempt);
    JOBGATE_FIELD(QString, supersededBy);
    JOBGATE_FIELD(QString, branch);
    JOBGATE_FIELD(QString, mergedInto);
    JOBGATE_FIELD(bool, noLongerApplies);
    JOBGATE_FIELD(bool, isJobClosed);
    JOBGATE_FIELD(bool, holdsSecret);
    JOBGATE_FIELD(bool, stale);
    JOBGATE_FIELD(QString, venue);
    JOBGATE_FIELD(QString, venueLabel);
    JOBGATE_FIELD(QString, signer);
    JOBGATE_FIELD(bool, isSigned);
    JOBGATE_FIELD(QString, when);
    /// In the list: its group, and the size of that if this is its first row.
    JOBGATE_FIELD(QString, group);
    JOBGATE_FIELD(int, groupSize);
    /// These are filled in only for the selected packet, once it is verified.
    JOBGATE_FIELD(QString, goal);
    JOBGATE_FIELD(QString, author);
    JOBGATE_FIELD(QString, summary);
    JOBGATE_FIELD(QString, staleReason);
    JOBGATE_FIELD(QString, signedBy);
    /// As the policy has it, to run the job again.
    JOBGATE_FIELD(QString, runnerName);
    JOBGATE_FIELD(QString, base);
    JOBGATE_FIELD(QString, statement);
    JOBGATE_FIELD(QString, recorded);
    JOBGATE_FIELD(QString, command);
    JOBGATE_FIELD(QString, rerunObstacle);
    JOBGATE_FIELD(QString, approveObstacle);
    JOBGATE_FIELD(QString, rejectObstacle);
    JOBGATE_FIELD(QString, branchObstacle);
    /// A sentence on why its diff cannot go on top of `HEAD`; may be empty.
    JOBGATE_FIELD(QString, applyObstacle);
    /// No allowed signer has signed it, and one could.
    JOBGATE_FIELD(bool, wantsSignature);
    JOBGATE_FIELD(bool, hasDiff);
    /// The shell command that merges its branch.
    JOBGATE_FIELD(QString, mergeCommand);
    JOBGATE_FIELD(QString, claimTally);
    JOBGATE_FIELD(QString, claimLegend);
    JOBGATE_FIELD(jobgate::console::RecordInfo, latestReview);
    JOBGATE_FIELD(QString, otherApprovers);
    /// Of its job, if that is on the Board.
    JOBGATE_FIELD(QString, jobPath);
    JOBGATE_FIELD(jobgate::console::PlaceHandle, place);
};

/// Its job's other packets, the newest first: each one's path, and as its label what became of it.
QList<Choice> describeOtherPackets(const PacketEntry& entry, const std::vector<PacketEntry>& all);

/// The name of its status, or `unverified`.
std::string_view statusNameOf(const PacketEntry& entry);
/// The name of its review state, or `unverified`.
std::string_view reviewNameOf(const PacketEntry& entry);
/// The name of its group in the list, which goes with the stage of its job.
std::string_view groupNameOf(const PacketEntry& entry);

PacketInfo describePacketRow(const PacketEntry& entry);
PacketInfo describePacket(const PacketEntry& entry);
ClaimInfo describeClaim(const Claim& claim);
RecordInfo describeCall(const CallRecord& call);
RecordInfo describeLeftRow(const LeftRow& row);
RecordInfo describeReview(const PacketReview& review);

} // namespace jobgate::console
