#include "evidence/reviewing.h"

#include "base/atomic_save.h"
#include "base/json_writer.h"
#include "base/paths.h"
#include "evidence/inspection.h"
#include "evidence/statement.h"
#include "evidence/verify.h"
#include "scan/mask.h"

namespace jobgate {
namespace {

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

struct Signed {
    std::string signature;
    Signer signer;
};

Result<Signed> signAndIdentify(const EvidenceWorkspace& workspace, std::string_view bytes,
                               const std::filesystem::path& key,
                               PassphrasePrompt prompt = PassphrasePrompt::TerminalOrDesktop)
{
    const auto signature = signatureFor(bytes, key, prompt);
    const auto signer = signature ? workspace.signers().check(bytes, *signature) : signature.error();
    if (!signer)
        return signer.error();
    if (!*signer)
        return Error{"`ssh-keygen` does not accept the signature that it made"};
    return Signed{*signature, **signer};
}

/// The statement that binds a hand-made packet's files.
Result<std::string> statementFor(const Verification& verification)
{
    Account account = verification.packet.account;
    for (const StoredFile& file : verification.packet.files) {
        if (std::ranges::count(account.subjects, file.name, &Subject::name) == 0)
            return Error{concat(quote(file.name), " is no part of the packet; remove it first")};
    }
    if (verification.claim("no_residue")->state == ClaimState::Contradicted)
        return Error{"the packet cannot be signed. " + verification.claim("no_residue")->detail};
    account.venue = verification.venue;
    for (Subject& subject : account.subjects) {
        if (subject.part == Part::Card && !leavesRoot(verification.jobPath))
            subject.origin = verification.jobPath;
    }
    return statementText(account);
}

} // namespace

void inspectSignatures(Inspection& inspection)
{
    if (inspection.packet().file(statementSignatureName))
        checkSignature(inspection);
    checkReviews(inspection);
}

Result<Signer> signPacket(const EvidenceWorkspace& workspace, const Verification& shown,
                          const std::filesystem::path& key)
{
    const Packet& packet = shown.packet;
    if (const Claim* integrity = shown.claim("integrity"); integrity->state == ClaimState::Contradicted)
        return Error{"the packet cannot be signed. " + integrity->detail};
    const auto statement = packet.statement.empty() ? statementFor(shown) : packet.statement;
    const auto made = statement ? signAndIdentify(workspace, *statement, key) : statement.error();
    if (!made)
        return made.error();
    if (shown.signer && shown.signer->isAllowed() && shown.signer->fingerprint != made->signer.fingerprint)
        return Error{concat(quote(shown.signer->name()), " has signed the packet already; add a review instead")};
    if (std::ranges::count(shown.reviews, made->signer.name(), &PacketReview::reviewer) > 0)
        return Error{"this key has reviewed the packet, so it cannot sign as its author too"};
    std::vector<FileToSave> files;
    if (packet.statement.empty())
        files.push_back({packet.folder / statementName, std::string(statementName), *statement});
    files.push_back({packet.folder / statementSignatureName, std::string(statementSignatureName), made->signature});
    if (const auto written = saveAtomically(files); !written)
        return written.error();
    return made->signer;
}

std::string obstacleToReview(const Verification& verification, bool approves)
{
    if (!verification.packet.damage.empty())
        return "A damaged packet cannot be reviewed";
    if (verification.statementHash.empty())
        return "A hand-made packet has no statement to review until its author runs `jobgate packet sign`";
    if (approves && (verification.status == PacketStatus::Failed || verification.status == PacketStatus::Unfinished))
        return concat("A packet that is ", nameOf(verification.status), " cannot be approved");
    return "";
}

Result<PacketReview> reviewPacket(const EvidenceWorkspace& workspace, const Verification& shown,
                                  const ReviewRequest& request)
{
    constexpr std::size_t maxCommentBytes = 64 << 10;
    // What is approved is the packet as it lies on disk, which a rerun does not change.
    const Verification now = verifyPacket(workspace, openPacket(shown.packet.folder, workspace.root()));
    if (const std::string obstacle = obstacleToReview(now, request.approves); !obstacle.empty())
        return Error{"no review was recorded. " + obstacle};
    if (now.statementHash != shown.statementHash)
        return Error{"the packet has changed since it was shown"};
    if (request.comment.size() > maxCommentBytes)
        return Error{concat("the comment is longer than ", maxCommentBytes >> 10, " KiB")};

    PacketReview review{"", request.approves, masked(request.comment, now.scanner), timestampNow()};
    std::string text;
    JsonWriter json(text, 1);
    json.object([&] {
        json.member("version", packetFormatVersion);
        json.member("statement_sha256", now.statementHash);
        json.member("decision", review.approves ? "approved" : "rejected");
        json.member("comment", review.comment);
        json.member("time", review.time);
    });
    const auto made = signAndIdentify(workspace, text += "\n", request.key, request.prompt);
    if (!made)
        return made.error();
    if (isAuthor(made->signer, now))
        return Error{"this key is the author's, and a review must be someone else's"};
    if (!made->signer.isAllowed())
        return Error{
            "this key is not an allowed signer's; add it to the file that the policy's `allowed_signers` names"};

    // The key's digest keeps two reviewers' files apart when their branches are merged.
    const std::filesystem::path path = now.packet.folder / reviewFolder /
                                       concat(QString::asprintf("%03zu-", now.reviews.size() + 1).toStdString(),
                                              sha256Of(made->signer.fingerprint).substr(0, 8), ".json");
    const std::string signaturePath = concat(path.native(), signatureSuffix);
    if (const auto written = writeNewFile(signaturePath, made->signature); !written)
        return written.error();
    if (const auto written = writeNewFile(path, text); !written) {
        std::error_code ignored;
        std::filesystem::remove(signaturePath, ignored);
        return written.error();
    }
    review.reviewer = printable(made->signer.name());
    review.comment = printable(review.comment);
    return review;
}

std::filesystem::path usualSigningKey(const EvidenceWorkspace& workspace)
{
    const auto key = workspace.git().run({"config", "--type=path", "user.signingkey"});
    const std::filesystem::path path = key ? workspace.git().top / trimmed(*key) : "";
    std::error_code error;
    return std::filesystem::is_regular_file(path, error) ? path : "";
}

} // namespace jobgate
