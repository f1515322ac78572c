// A rejection is of a diff, so it holds in every packet of the job that makes the same change. No date has a say in
// that, since a packet's date is its author's word.

#include "base/paths.h"
#include "evidence/removed_packets.h"
#include "evidence/verify/inspection.h"
#include "scan/masking/mask.h"

namespace jobgate {
namespace {

/// Spares verifying the many packets that were only ever approved.
bool mayBeDisputed(const Packet& packet)
{
    return std::ranges::any_of(packet.files, [&](const StoredFile& file) {
        const bool isReview = parentPath(file.name) == reviewFolder && file.name.ends_with(".json");
        const auto text = isReview ? readPacketFile(packet.folder, file.name, maxSignatureBytes) : Error();
        return text && mayDispute(*text);
    });
}

bool haveTheSameDiff(const Verification& a, const Verification& b)
{
    const Subject* first = a.packet.manifest.subject(Part::Diff);
    const Subject* second = b.packet.manifest.subject(Part::Diff);
    return first && second ? first->sha256 == second->sha256 || a.change.isSameAs(b.change)
                           : !a.statementHash.empty() && a.statementHash == b.statementHash;
}

/// Editing a statement, if only its date, turns its reviews into those of another. That must not void a rejection.
bool outlivesItsPacket(const PacketReview& review, const Verification& packet)
{
    if (review.approves || !review.signer || !review.fault)
        return !review.approves && review.stands();
    const auto decidedAgain = [&](const PacketReview& later) {
        return later.signer && later.signer->speaksFor(*review.signer);
    };
    return review.isOfAnotherStatement &&
           std::ranges::none_of(std::span(&review + 1, std::to_address(packet.reviews.end())), decidedAgain);
}

bool takesBack(const Verification& packet, const PacketReview& rejection)
{
    return std::ranges::any_of(packet.reviews, [&](const PacketReview& review) {
        return review.stands() && std::ranges::count(review.takesBack, rejection.sha256) > 0 &&
               review.signer->speaksFor(*rejection.signer);
    });
}

/// The job's packets, other than the one in hand, whose reviews may bear on it.
PacketHistory::Disputed disputedBeside(const Inspection& inspection, const PacketHistory& history,
                                       const std::string& card)
{
    const auto isOwn = [&](const Packet& packet) { return packet.path == inspection.packet().path; };
    if (std::ranges::all_of(history.of(card), [&](const PacketPtr& packet) { return isOwn(*packet); }))
        return {};
    PacketHistory::Disputed others = history.disputed(card, [&] {
        PacketHistory::Disputed found;
        for (const PacketPtr& packet : history.of(card)) {
            if (mayBeDisputed(*packet))
                found.push_back(std::make_shared<const Verification>(verifyAlone(inspection.workspace, *packet)));
        }
        return found;
    });
    std::erase_if(others, [&](const auto& other) { return isOwn(other->packet); });
    return others;
}

} // namespace

void inspectHistory(Inspection& inspection, const PacketHistory& history)
{
    Verification& result = inspection.result;
    const std::string& named = inspection.workspace.cardFor(result.packet);
    const std::string& card = named.empty() ? result.jobPath : named;
    if (card.empty())
        return;
    if (const Packet* latest = history.successorOf(result.packet, card))
        result.supersededBy = safeText(latest->path, result.scanner);
    result.mayLackRejections = !inspection.workspace.gapInHistory().empty();
    PacketHistory::Disputed others = disputedBeside(inspection, history, card);
    std::ranges::move(disputedBeside(inspection, inspection.workspace.removedPackets(), card),
                      std::back_inserter(others));
    // A packet that was moved is in git's history too, under its old name.
    std::set<std::string> seen;
    for (const PacketReview& review : result.reviews)
        seen.insert(review.sha256);
    const auto isTakenBack = [&](const PacketReview& rejection) {
        return takesBack(result, rejection) ||
               std::ranges::any_of(others, [&](const auto& other) { return takesBack(*other, rejection); });
    };
    for (const auto& other : others) {
        for (const PacketReview& review : other->reviews) {
            if (!outlivesItsPacket(review, *other) || !haveTheSameDiff(result, *other) || isTakenBack(review) ||
                !seen.insert(review.sha256).second)
                continue;
            PacketReview& rejection = result.otherRejections.emplace_back(review);
            rejection.fault.reset();
            rejection.madeIn = other->path;
        }
    }
}

} // namespace jobgate
