#include "evidence/verify/verification.h"

#include "base/text.h"
#include "scan/masking/mask.h"

namespace jobgate {
namespace {

bool isSigned(const Verification& verification)
{
    return verification.signer && verification.signer->isAllowed();
}

PacketStatus statusOf(const Verification& verification)
{
    if (verification.count(ClaimState::Contradicted) > 0)
        return PacketStatus::Failed;
    if (verification.count(ClaimState::Missing) > 0)
        return PacketStatus::Unfinished;
    const bool vouched = verification.wasRerun || verification.approval() || isSigned(verification);
    return vouched ? PacketStatus::Complete : PacketStatus::Attested;
}

std::string summaryOfSound(const Verification& verification)
{
    if (const PacketReview* rejection = verification.rejection())
        return concat("Its record is in order, but ", quote(rejection->reviewer), " has rejected ",
                      rejection->madeIn.empty() ? "it." : concat("the same diff in ", quote(rejection->madeIn), "."),
                      rejection->isNameless
                          ? " To take that back with a new key, its owner needs the old one listed under "
                            "their name again; `valid-before` keeps it retired."
                          : "");
    if (verification.isShortOfApprovals())
        return concat("Nothing is wrong, but it has ", verification.approvalTally(), ".");
    if (verification.wasRerun)
        return "Nothing is wrong, and its test passed when rerun here.";
    if (isSigned(verification))
        return "Nothing is wrong, and an allowed signer vouches for it.";
    if (const PacketReview* approval = verification.approval())
        return concat("Nothing is wrong. ", approval->decision(), ".");
    if (verification.signer && !verification.signer->principals.empty())
        return concat("Nothing is wrong, but its signer's key ", *verification.signer->whyNotAllowed, ".");
    return "Nothing is wrong, but it was neither rerun here nor signed by an allowed signer.";
}

const PacketReview* latestStanding(const std::vector<PacketReview>& reviews, bool approves)
{
    const auto found = std::ranges::find_if(reviews.rbegin(), reviews.rend(), [&](const PacketReview& review) {
        return review.stands() && review.approves == approves;
    });
    return found == reviews.rend() ? nullptr : &*found;
}

std::string summaryOf(const Verification& verification)
{
    if (verification.status <= PacketStatus::Attested)
        return concat(summaryOfSound(verification),
                      verification.mayLackRejections && !verification.rejection()
                          ? " This clone lacks the history to show whether a rejection was deleted."
                          : "");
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
    return capitalised(nameOf(state));
}

std::string labelOf(PacketStatus status)
{
    return capitalised(nameOf(status));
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

std::string PacketReview::decision() const
{
    const std::string_view test = reran == true ? ", who reran its test" : ", who did not rerun its test";
    return concat(approves ? "Approved" : "Rejected", " by ", quote(reviewer),
                  madeIn.empty() ? "" : " in " + quote(madeIn), approves && reran.has_value() ? test : "");
}

const PacketReview* Verification::approval() const
{
    return rejection() ? nullptr : latestStanding(reviews, true);
}

const PacketReview* Verification::rejection() const
{
    const PacketReview* own = latestStanding(reviews, false);
    return own || otherRejections.empty() ? own : &otherRejections.front();
}

std::vector<PacketReview> Verification::allReviews() const
{
    std::vector<PacketReview> all = otherRejections;
    all.insert(all.end(), reviews.begin(), reviews.end());
    return all;
}

std::size_t Verification::approvalCount() const
{
    return std::ranges::count_if(reviews,
                                 [](const PacketReview& review) { return review.approves && review.stands(); });
}

bool Verification::hasItsApprovals() const
{
    return approvalCount() > 0 && !isShortOfApprovals();
}

std::string Verification::approvalTally() const
{
    return requiredApprovals == 0 || status > PacketStatus::Attested || rejection()
               ? ""
               : concat(approvalCount(), " of ", counted(requiredApprovals, "approval"));
}

ReviewState Verification::reviewState() const
{
    if (rejection())
        return ReviewState::Rejected;
    return status <= PacketStatus::Attested && hasItsApprovals() ? ReviewState::Approved : ReviewState::Awaiting;
}

bool Verification::passes(bool acceptAttested) const
{
    return (status == PacketStatus::Complete || (acceptAttested && status == PacketStatus::Attested)) && !isStale() &&
           !rejection() && !isShortOfApprovals();
}

std::string Verification::outcome() const
{
    if (holdsSecret)
        return "holds a secret";
    if (rejection())
        return "was rejected";
    if (status > PacketStatus::Attested)
        return status == PacketStatus::Failed ? "failed" : "is unfinished";
    if (isStale())
        return "is stale";
    return hasItsApprovals() ? "was approved" : "was not approved";
}

std::string Verification::signedBy() const
{
    if (!signer)
        return claim("signature") ? "Its signature does not hold" : "Unsigned";
    const std::string name = safeQuote(signer->name(), scanner);
    if (signer->isAllowed())
        return concat("Signed by ", name, ", an allowed signer");
    return concat("Signed with ", signer->principals.empty() ? "" : "the key of ", name, ", which ",
                  *signer->whyNotAllowed);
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
    if (!earlier.wasRerun || later.wasRerun || !later.canRerun || later.baseCommit.empty() ||
        later.change.base != earlier.change.base || later.statementHash.empty() ||
        later.statementHash != earlier.statementHash)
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
