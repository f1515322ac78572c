#include "base/paths.h"
#include "evidence/inspection.h"
#include "evidence/statement.h"

namespace jobgate {
namespace {

Result<std::optional<Signer>> signerOfFile(const Inspection& inspection, const std::string& name,
                                           std::string_view bytes)
{
    const auto signature = readPacketFile(inspection.packet().folder, concat(name, signatureSuffix), maxSignatureBytes);
    if (!signature)
        return std::optional<Signer>();
    return inspection.workspace.signers().check(bytes, *signature);
}

void checkSignature(Inspection& inspection)
{
    using enum ClaimState;
    const auto signer = signerOfFile(inspection, std::string(statementName), inspection.packet().statement);
    if (!signer) {
        inspection.claim("signature", Missing, "The signature cannot be checked: " + signer.error().message);
    } else if (!*signer) {
        inspection.claim("signature", Contradicted, "The signature does not fit `statement.json`");
    } else {
        inspection.result.signer = *signer;
        inspection.claim("signature", (*signer)->isAllowed() ? Verified : Attested, inspection.result.signedBy());
    }
}

struct JudgedReview {
    PacketReview review;
    ClaimState state = ClaimState::Contradicted;
};

JudgedReview judgeReview(const Inspection& inspection, const std::string& name)
{
    const Verification& result = inspection.result;
    const auto bytes = readPacketFile(result.packet.folder, name, maxSignatureBytes);
    const auto document = bytes ? parsePacketFile(name, *bytes) : bytes.error();
    if (!document)
        return {{.fault = safeText(document.error().message, result.scanner)}};
    const auto text = [&](std::string_view key) { return safeText(textAt(document->root(), key), result.scanner); };
    JudgedReview judged{{"", text("decision") == "approved", text("comment"), text("time")}};
    PacketReview& review = judged.review;
    const auto signer = signerOfFile(inspection, name, *bytes);
    const std::string file = quote(safeText(name, result.scanner));
    if (signer && *signer)
        review.reviewer = printable((*signer)->name());
    if (text("version") != concat(packetFormatVersion) || !isOneOf(text("decision"), {"approved", "rejected"})) {
        review.fault = file + " is not a review that this Jobgate reads";
    } else if (!signer) {
        review.fault = concat(file, " cannot be checked: ", signer.error().message);
        judged.state = ClaimState::Missing;
    } else if (!*signer) {
        review.fault = file + " has no signature that fits it";
    } else if (text("statement_sha256") != result.statementHash) {
        review.fault = concat("The review by ", quote(review.reviewer), " is of another statement than this one");
    } else if (isAuthor(**signer, result)) {
        review.fault = concat("The review by ", quote(review.reviewer), " is the author's own");
    } else if (!(*signer)->isAllowed()) {
        review.fault = concat(file, " does not count, since its key is not an allowed signer's");
        judged.state = ClaimState::Attested;
    } else {
        judged.state = ClaimState::Verified;
    }
    return judged;
}

void checkReviews(Inspection& inspection)
{
    std::vector<JudgedReview> reviews;
    // Their names are numbered in the order of making, which no reviewer's clock can upset.
    std::set<std::string> names;
    for (const StoredFile& file : inspection.packet().files) {
        if (parentPath(file.name) == reviewFolder && isAboutStatement(file.name))
            names.insert(file.name.substr(0, file.name.rfind(".json")) + ".json");
    }
    reviews.reserve(names.size());
    for (const std::string& name : names)
        reviews.push_back(judgeReview(inspection, name));
    if (reviews.empty())
        return;

    std::vector<std::string> decisions;
    for (const auto& [review, state] : reviews) {
        inspection.result.reviews.push_back(review);
        if (state == ClaimState::Verified)
            decisions.push_back(concat(review.approves ? "Approved" : "Rejected", " by ", quote(review.reviewer)));
    }
    const JudgedReview& worst = *std::ranges::max_element(reviews, {}, &JudgedReview::state);
    inspection.claim("review", worst.state, worst.review.fault.empty() ? joined(decisions, ". ") : worst.review.fault);
}

} // namespace

bool isAuthor(const Signer& reviewer, const Verification& packet)
{
    const auto isAuthors = [&](const std::string& principal) {
        // A pattern such as `*@corp.example` stands for many people.
        return folded(principal) == folded(packet.packet.account.author) ||
               (packet.signer && !containsAnyOf(principal, "*?") &&
                std::ranges::count(packet.signer->principals, principal) > 0);
    };
    return (packet.signer && packet.signer->fingerprint == reviewer.fingerprint) ||
           std::ranges::any_of(reviewer.principals, isAuthors);
}

void inspectSignatures(Inspection& inspection)
{
    if (inspection.packet().file(statementSignatureName))
        checkSignature(inspection);
    checkReviews(inspection);
}

} // namespace jobgate
