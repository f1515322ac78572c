#include "evidence/verification.h"

#include "base/text.h"

#include <map>

namespace jobgate {
namespace {

std::string withCapital(std::string_view word)
{
    return static_cast<char>(word.front() - 'a' + 'A') + std::string(word.substr(1));
}

PacketStatus statusOf(const Verification& verification)
{
    if (verification.count(ClaimState::Contradicted) > 0)
        return PacketStatus::Failed;
    if (verification.count(ClaimState::Missing) > 0)
        return PacketStatus::Unfinished;
    const bool vouched = verification.wasRerun || (verification.signer && verification.signer->isAllowed());
    return vouched ? PacketStatus::Complete : PacketStatus::Attested;
}

std::string summaryOf(const Verification& verification)
{
    if (verification.status == PacketStatus::Attested)
        return "Nothing is wrong, but it was neither rerun here nor signed by an allowed signer.";
    if (verification.status == PacketStatus::Complete) {
        return verification.wasRerun ? "Nothing is wrong, and its test passed when rerun here."
                                     : "Nothing is wrong, and an allowed signer vouches for it.";
    }
    const Claim& worst = verification.claims.front();
    const std::size_t others = verification.count(worst.state) - 1;
    if (others == 0)
        return worst.detail + ".";
    return concat(worst.detail, " (", counted(others, "more claim is", "more claims are"), " ", nameOf(worst.state),
                  ").");
}

} // namespace

std::string_view nameOf(ClaimState state)
{
    return std::array{"verified", "attested", "missing", "contradicted"}.at(static_cast<std::size_t>(state));
}

std::string_view nameOf(PacketStatus status)
{
    return std::array{"complete", "attested", "unfinished", "failed"}.at(static_cast<std::size_t>(status));
}

std::string_view nameOf(ReviewState state)
{
    return std::array{"awaiting", "approved", "rejected"}.at(static_cast<std::size_t>(state));
}

std::string labelOf(ClaimState state)
{
    return withCapital(nameOf(state));
}

std::string labelOf(PacketStatus status)
{
    return withCapital(nameOf(status));
}

const Claim* Verification::claim(ClaimId id) const
{
    const auto found = std::ranges::find(claims, id, &Claim::id);
    return found == claims.end() ? nullptr : &*found;
}

std::size_t Verification::count(ClaimState state) const
{
    return std::ranges::count(claims, state, &Claim::state);
}

ReviewState Verification::reviewState() const
{
    std::map<std::string_view, bool> approvals;
    for (const PacketReview& review : reviews) {
        if (review.fault.empty())
            approvals[review.reviewer] = review.approves;
    }
    if (!std::ranges::all_of(approvals, [](const auto& entry) { return entry.second; }))
        return ReviewState::Rejected;
    const bool sound = status == PacketStatus::Complete || status == PacketStatus::Attested;
    return sound && !approvals.empty() ? ReviewState::Approved : ReviewState::Awaiting;
}

bool Verification::passes(bool acceptAttested) const
{
    return (status == PacketStatus::Complete || (acceptAttested && status == PacketStatus::Attested)) && !isStale() &&
           reviewState() != ReviewState::Rejected;
}

std::string Verification::signedBy() const
{
    if (!signer)
        return claim("signature") ? "Its signature does not hold" : "Unsigned";
    return signer->isAllowed()
               ? concat("Signed by ", quote(signer->name()), ", an allowed signer")
               : concat("Signed with ", quote(signer->name()), ", which is not an allowed signer's key");
}

void conclude(Verification& verification)
{
    std::ranges::sort(verification.claims, [](const Claim& a, const Claim& b) {
        return a.state != b.state ? a.state > b.state : a.id.index() < b.id.index();
    });
    verification.status = statusOf(verification);
    verification.summary = summaryOf(verification);
}

Verification keepingRerun(const Verification& earlier, Verification later)
{
    if (!earlier.wasRerun || later.wasRerun || !later.rerunObstacle.empty() || later.baseCommit.empty() ||
        later.statementHash.empty() || later.statementHash != earlier.statementHash)
        return later;
    for (Claim& claim : later.claims) {
        if (isOneOf(claim.id->name, {"test_output", "test_exit"}))
            claim = *earlier.claim(claim.id);
    }
    later.wasRerun = true;
    conclude(later);
    return later;
}

} // namespace jobgate
