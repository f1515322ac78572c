#include "console/evidence/packet_details.h"

#include "console/support/qt_text.h"
#include "evidence/signing/reviewing.h"
#include "report/packets/packet_report.h"
#include "sprint/merging/apply_packet.h"

namespace jobgate::console {
namespace {

constexpr std::string_view notVerified = "unverified";

QString briefTime(const QDateTime& time)
{
    const QDateTime local = time.toLocalTime();
    const QDate now = QDate::currentDate();
    if (local.date() == now)
        return "Today " + local.toString("HH:mm");
    return local.toString(local.date().year() == now.year() ? "d MMM" : "d MMM yyyy");
}

QString fullTime(const QDateTime& time)
{
    return time.toLocalTime().toString("d MMM yyyy, HH:mm");
}

QString signerLabel(const Verification& packet)
{
    if (!packet.signer)
        return toQt(packet.signedBy());
    return packet.signer->isAllowed() ? shown(packet.signer->name()) : "Not an allowed signer";
}

std::pair<QString, QString> badgeOf(const Verification* packet)
{
    if (!packet)
        return {toQt(notVerified), "Not verified"};
    if (packet->status <= PacketStatus::Attested && packet->rejection())
        return {"rejected", "Rejected"};
    if (packet->status <= PacketStatus::Attested && packet->isShortOfApprovals())
        return {"awaiting", toQt(packet->approvalTally())};
    return {toQt(nameOf(packet->status)), toQt(labelOf(packet->status))};
}

std::string outcomeOfAttempt(const PacketEntry& entry)
{
    if (!entry.verification)
        return {};
    return groupNameOf(entry) == "awaiting" ? " awaits review" : " " + entry.verification->outcome();
}

} // namespace

std::string_view statusNameOf(const PacketEntry& entry)
{
    return entry.verification ? nameOf(entry.verification->status) : notVerified;
}

std::string_view reviewNameOf(const PacketEntry& entry)
{
    return entry.verification ? nameOf(entry.verification->reviewState()) : notVerified;
}

std::string_view groupNameOf(const PacketEntry& entry)
{
    const Verification* packet = entry.verification.get();
    if (!entry.supersededBy().empty())
        return "superseded";
    if (packet && packet->isJobClosed)
        return "closed";
    if (!entry.merge.mergedInto.empty())
        return "merged";
    if (packet && packet->isStale())
        return "outdated";
    return packet && packet->status > PacketStatus::Attested && !packet->rejection() ? "needs_work"
                                                                                     : reviewNameOf(entry);
}

PacketInfo describePacketRow(const PacketEntry& entry)
{
    const Verification* packet = entry.verification.get();
    const std::optional<Venue> venue = entry.venue();
    const auto [badge, badgeText] = badgeOf(packet);
    return {.exists = true,
            .isVerified = packet != nullptr,
            .repository = toQt(entry.repository),
            .path = toQt(entry.fullPath()),
            .shownPath = toQt(packet ? packet->path : entry.shownPath),
            .name = toQt(packet ? packet->jobId : entry.name),
            .title = packet ? toQt(packet->title) : QString(),
            .ticket = packet ? toQt(packet->ticket) : QString(),
            .status = toQt(statusNameOf(entry)),
            .badge = badge,
            .badgeText = badgeText,
            .review = toQt(reviewNameOf(entry)),
            .approvals = packet ? toQt(packet->approvalTally()) : QString(),
            .isShortOfApprovals = packet && packet->isShortOfApprovals(),
            .attempt = entry.attempt,
            .supersededBy = toQt(entry.supersededBy()),
            .branch = shown(entry.merge.branch),
            .mergedInto = shown(entry.merge.mergedInto),
            .noLongerApplies = entry.merge.obstacle && entry.merge.obstacle->kind == ApplyObstacle::Kind::Conflict,
            .isJobClosed = packet && packet->isJobClosed,
            .holdsSecret = packet && packet->holdsSecret,
            .stale = packet && packet->isStale(),
            .venue = toQt(venue ? nameOf(*venue) : "null"),
            .venueLabel = toQt(venue ? labelOf(*venue) : "No venue"),
            .signer = packet ? signerLabel(*packet) : QString(),
            .isSigned = packet && packet->signer,
            .when = briefTime(entry.recorded)};
}

PacketInfo describePacket(const PacketEntry& entry)
{
    PacketInfo values = describePacketRow(entry);
    if (!entry.verification)
        return values;
    const Verification& packet = *entry.verification;
    values.goal = toQt(packet.goal);
    values.author = toQt(packet.author);
    values.summary = toQt(packet.summary);
    values.staleReason = toQt(packet.staleReason);
    values.signedBy = toQt(packet.signedBy());
    values.runnerName = packet.packet.manifest.run ? toQt(packet.packet.manifest.run->runner) : QString();
    values.base = toQt(packet.baseCommit).left(7);
    values.statement = toQt(packet.statementHash).left(8);
    values.recorded = fullTime(entry.recorded);
    values.command = toQt(packet.command);
    const auto obstacleIn = [](const Result<Done>& check) { return check ? QString() : toQt(check.error().message); };
    values.rerunObstacle = obstacleIn(packet.canRerun);
    values.approveObstacle = obstacleIn(checkReviewable(packet, true));
    values.rejectObstacle = obstacleIn(checkReviewable(packet, false));
    if (const auto applicable = checkApplicable(packet); !applicable)
        values.branchObstacle = toQt(concat("The packet ", applicable.error().message));
    if (entry.merge.obstacle)
        values.applyObstacle = toQt(concat("The packet ", entry.merge.obstacle->message, "."));
    values.wantsSignature =
        !packet.isJobClosed && !(packet.signer && packet.signer->isAllowed()) && checkSignable(packet);
    values.hasDiff = !packet.changedFiles.empty();
    values.mergeCommand = toQt(commandLine({"git", "merge", printable(entry.merge.branch)}));
    values.claimTally = toQt(claimTally(packet));
    values.claimLegend = toQt(claimLegend);
    // A rejection outweighs the approvals that came after it.
    if (const PacketReview* review = packet.rejection() ? packet.rejection() : packet.approval())
        values.latestReview = describeReview(*review);
    std::vector<std::string> others;
    for (const PacketReview& review : packet.reviews) {
        if (packet.approval() && review.stands() && &review != packet.approval())
            others.push_back(review.reviewer);
    }
    values.otherApprovers = toQt(joined(others, ", "));
    return values;
}

QList<Choice> describeOtherPackets(const PacketEntry& entry, const std::vector<PacketEntry>& all)
{
    constexpr qsizetype mostShown = 4;
    QList<Choice> others;
    const std::string card = entry.attempt > 0 ? entry.card : "";
    for (const PacketEntry& other : all) {
        if (!card.empty() && others.size() < mostShown && other.attempt > 0 && other.repository == entry.repository &&
            other.packet->path != entry.packet->path && other.card == card)
            others << choice(other.fullPath(), concat("Attempt ", other.attempt, outcomeOfAttempt(other)), 0);
    }
    return others;
}

ClaimInfo describeClaim(const Claim& claim)
{
    return {.label = toQt(claim.id->label), .standing = toQt(nameOf(claim.state)), .reason = toQt(claim.detail)};
}

RecordInfo describeCall(const CallRecord& call)
{
    return {.exists = true,
            .tone = toQt(nameOf(call.outcome)),
            .subject = shown(trimmed(concat(call.tool, " ", call.target))),
            .time = QDateTime::fromMSecsSinceEpoch(call.time).toString("HH:mm:ss"),
            .reason = shown(call.reason)};
}

RecordInfo describeLeftRow(const LeftRow& row)
{
    constexpr std::array tones{"sent", "withheld", "notSent", "ended", "leftOut", "stayed"};
    return {.exists = true,
            .tone = tones.at(static_cast<std::size_t>(row.fate)),
            .subject = toQt(row.subject),
            .time = row.time == 0 ? "" : QDateTime::fromMSecsSinceEpoch(row.time).toString("HH:mm:ss"),
            .reason = toQt(row.detail)};
}

RecordInfo describeReview(const PacketReview& review)
{
    const bool counts = !review.fault;
    const char* decision = review.approves ? "approved" : "rejected";
    return {.exists = true,
            .tone = counts ? decision : "void",
            .subject = toQt(concat(review.reviewer, review.reran == true ? ", who reran its test" : "",
                                   review.madeIn.empty() ? "" : ", as the same diff in " + review.madeIn)),
            .time = fullTime(QDateTime::fromString(toQt(review.time), Qt::ISODate)),
            .reason = toQt(review.fault.value_or(review.comment))};
}

} // namespace jobgate::console
