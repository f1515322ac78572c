#pragma once

#include "evidence/verification.h"

namespace jobgate {

/// Writes one HTML page, with no script and nothing to fetch, for a reviewer who has no Jobgate. Replaces a file that
/// is there, but refuses to write into the packet.
Result<Done> exportPacket(const Verification& packet, const std::filesystem::path& page);

} // namespace jobgate
