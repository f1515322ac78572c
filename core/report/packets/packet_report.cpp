#include "report/packets/packet_report.h"

#include "base/text.h"
#include "report/markup/json_text.h"
#include "report/markup/widths.h"

#include <ostream>

namespace jobgate {
namespace {

/// Statuses and claim states both run from best to worst.
template <typename Grade>
std::string gradeWord(Grade grade, std::size_t width, const Style& style)
{
    constexpr std::array tones{Tone::Good, Tone::Accent, Tone::Warn, Tone::Bad};
    return style(tones.at(static_cast<std::size_t>(grade)), padded(nameOf(grade), width));
}

/// Sentences on the job's other packets; empty if it has none.
std::string historyOf(const Verification& packet)
{
    if (!packet.supersededBy.empty())
        return concat("Superseded by ", quote(packet.supersededBy),
                      packet.holdsSecret ? ", but it holds a secret, so it keeps failing until it is removed." : ".");
    std::vector<std::string> outcomes;
    outcomes.reserve(packet.earlier.size());
    for (const auto& [path, outcome] : packet.earlier)
        outcomes.push_back(concat(quote(path), ", which ", outcome));
    return outcomes.empty() ? "" : concat("It supersedes ", joined(outcomes, "; "), ".");
}

void appendPacket(std::string& out, const Verification& packet, bool everyClaim, const Style& style)
{
    constexpr std::size_t statusWidth = 12;
    constexpr std::size_t stateWidth = 14;
    constexpr std::size_t labelWidth = 36;
    const bool rejected = packet.reviewState() == ReviewState::Rejected;
    if (packet.yieldsToLatest && !everyClaim) {
        out += style(Tone::Dim, concat(padded("superseded", statusWidth), packet.path, "  by ", packet.supersededBy)) +
               "\n";
        return;
    }
    out += concat(gradeWord(packet.status, statusWidth, style), style(Tone::Strong, packet.path),
                  packet.venue ? "  " + style(Tone::Dim, nameOf(*packet.venue)) : "",
                  packet.isStale() ? "  " + style(Tone::Warn, "stale") : "",
                  rejected ? "  " + style(Tone::Bad, "rejected") : "",
                  packet.approvalTally().empty()
                      ? ""
                      : "  " + style(packet.isShortOfApprovals() ? Tone::Warn : Tone::Good, packet.approvalTally()),
                  "\n");
    const std::string indent(statusWidth, ' ');
    if (everyClaim || packet.status != PacketStatus::Complete)
        out += concat(indent, packet.summary, "\n");
    if (packet.isStale())
        out += concat(indent, packet.staleReason, ".\n");
    if (const std::string history = historyOf(packet); !history.empty())
        out += concat(indent, history, "\n");
    for (const PacketReview& review : packet.allReviews()) {
        if (!review.fault && (everyClaim || rejected))
            out += concat(indent, review.decision(), review.comment.empty() ? "" : ": ", review.comment, "\n");
    }
    if (!everyClaim)
        return;
    out += "\n";
    for (const Claim& claim : packet.claims)
        out += concat("  ", gradeWord(claim.state, stateWidth, style), padded(claim.id->label, labelWidth),
                      style(Tone::Dim, claim.detail), "\n");
}

void writeClaim(JsonWriter& json, const Claim& claim)
{
    json.object([&] {
        json.member("name", claim.id->name);
        json.member("state", nameOf(claim.state));
        json.member("detail", claim.detail);
    });
}

void writePacketReview(JsonWriter& json, const PacketReview& review)
{
    json.object([&] {
        json.member("reviewer", review.reviewer);
        json.member("decision", review.approves ? "approved" : "rejected");
        json.member("comment", review.comment);
        json.member("time", review.time);
        review.reran ? json.member("reran", *review.reran) : json.key("reran").null();
        writeTextOrNull(json, "fault", review.fault.value_or(""));
        json.memberIfAny("packet", review.madeIn);
    });
}

void writePacket(JsonWriter& json, const Verification& packet)
{
    json.object([&] {
        json.member("path", packet.path);
        json.member("status", nameOf(packet.status));
        json.member("stale", packet.isStale());
        writeTextOrNull(json, "stale_reason", packet.staleReason);
        json.member("summary", packet.summary);
        writeTextOrNull(json, "job", packet.jobPath);
        writeTextOrNull(json, "venue", packet.venue ? nameOf(*packet.venue) : "");
        writeTextOrNull(json, "base_commit", packet.baseCommit);
        writeTextOrNull(json, "statement_sha256", packet.statementHash);
        writeTextOrNull(json, "signer", packet.signer && packet.signer->isAllowed() ? packet.signer->name() : "");
        json.member("rerun", packet.wasRerun);
        json.member("review", nameOf(packet.reviewState()));
        json.member("approvals", packet.approvalCount());
        json.member("required_approvals", packet.requiredApprovals);
        json.member("superseded", !packet.supersededBy.empty());
        writeTextOrNull(json, "superseded_by", packet.supersededBy);
        json.key("supersedes").array(packet.earlier, [&](const EarlierPacket& earlier) {
            json.object([&] {
                json.member("path", earlier.path);
                json.member("outcome", earlier.outcome);
            });
        });
        json.key("reviews").array(packet.allReviews(),
                                  [&](const PacketReview& review) { writePacketReview(json, review); });
        json.key("claims").array(packet.claims, [&](const Claim& claim) { writeClaim(json, claim); });
    });
}

} // namespace

std::string packetsText(std::span<const Verification> packets, bool everyClaim, const Style& style)
{
    std::string out;
    for (const Verification& packet : packets)
        appendPacket(out, packet, everyClaim, style);
    return everyClaim ? out : concat(out, "\n", packetTally(packets), "\n");
}

void writePacketsText(std::ostream& out, const PacketReport& report, Style style)
{
    out << packetsText(report.packets, report.packets.size() == 1, style);
}

std::string standingOf(const Verification& packet)
{
    std::vector<std::string> sentences;
    if (packet.status != PacketStatus::Complete || !packet.isStale() || packet.rejection())
        sentences.push_back(packet.summary);
    if (packet.isStale())
        sentences.push_back(packet.staleReason + ".");
    if (packet.rejection() && packet.status > PacketStatus::Attested)
        sentences.emplace_back("A reviewer has rejected it.");
    if (std::string history = historyOf(packet); !history.empty())
        sentences.push_back(std::move(history));
    return joined(sentences, " ");
}

void writePacketsJson(std::ostream& out, const PacketReport& report)
{
    std::string text;
    JsonWriter json(text, 4);
    json.object([&] {
        json.member("version", 1);
        json.key("packets").array(report.packets, [&](const Verification& packet) { writePacket(json, packet); });
    });
    out << text << "\n";
}

std::string packetTally(std::span<const Verification> packets)
{
    const auto countOf = [&](const auto& fits) {
        return std::ranges::count_if(
            packets, [&](const Verification& packet) { return !packet.yieldsToLatest && fits(packet); });
    };
    std::vector<std::string> counts;
    for (const PacketStatus status : allPacketStatuses) {
        if (const auto count = countOf([&](const Verification& packet) { return packet.status == status; }); count > 0)
            counts.push_back(concat(count, " ", nameOf(status)));
    }
    if (const auto superseded = std::ranges::count_if(packets, &Verification::yieldsToLatest); superseded > 0)
        counts.push_back(concat(superseded, " superseded"));
    const auto stale = countOf(std::mem_fn(&Verification::isStale));
    const auto waiting = countOf(
        [](const Verification& packet) { return packet.isShortOfApprovals() && !packet.approvalTally().empty(); });
    return concat(counted(packets.size(), "packet"), counts.empty() ? "" : ": ", joined(counts, ", "),
                  stale > 0 ? concat("; ", stale, " stale") : "",
                  waiting > 0 ? concat("; ", waiting, " short of approvals") : "", ".");
}

std::string changeTally(const Verification& packet)
{
    int added = 0;
    int removed = 0;
    for (const ChangedFile& file : packet.changedFiles) {
        added += file.added;
        removed += file.removed;
    }
    return concat(counted(packet.changedFiles.size(), "file"), " changed, +", added, " −", removed);
}

std::string claimTally(const Verification& packet)
{
    std::vector<std::string> counts;
    for (const ClaimState state : allClaimStates) {
        if (packet.count(state) > 0)
            counts.push_back(concat(packet.count(state), " ", nameOf(state)));
    }
    return joined(counts, " · ");
}

} // namespace jobgate
