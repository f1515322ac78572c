#pragma once

#include "evidence/verification.h"
#include "report/style.h"

#include <span>

// What `packet verify` prints.
namespace jobgate {

/// With `everyClaim`, each packet in full; else one row each, and below it only what keeps it from passing.
std::string packetsText(std::span<const Verification> packets, bool everyClaim, const Style& style);

std::string packetsJson(std::span<const Verification> packets);

/// "9 packets: 5 complete, 1 attested, 3 failed; 1 stale."
std::string packetTally(std::span<const Verification> packets);

/// "7 verified · 3 attested · 1 missing".
std::string claimTally(const Verification& packet);

} // namespace jobgate
