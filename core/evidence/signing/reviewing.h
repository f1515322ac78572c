#pragma once

#include "evidence/evidence_workspace.h"
#include "evidence/verify/verification.h"

// Signing a packet, and approving or rejecting it.
namespace jobgate {

/// Writes `statement.json.sig`, and first the statement itself if the packet is hand-made. Refuses a packet whose files
/// have drifted, and to replace another allowed signer's signature.
Result<Signer> signPacket(const EvidenceWorkspace& workspace, const Verification& shown,
                          const std::filesystem::path& key);

struct ReviewRequest {
    /// An allowed signer's.
    std::filesystem::path key;
    bool approves = false;
    std::string comment = {};
    PassphrasePrompt prompt = PassphrasePrompt::TerminalOrDesktop;
};

/// Fails, with a sentence, if nobody can give the packet this decision.
Result<Done> checkReviewable(const Verification& verification, bool approves);

/// Adds a signed review of the statement that was shown, and fails if that has changed since. It records whether
/// `shown` was rerun. Verify the packet again to see it.
Result<PacketReview> reviewPacket(const EvidenceWorkspace& workspace, const Verification& shown,
                                  const ReviewRequest& request);

/// The SSH key that git signs with in this workspace; empty if there is none.
std::filesystem::path usualSigningKey(const EvidenceWorkspace& workspace);

} // namespace jobgate
