#pragma once

#include "evidence/verify/verification.h"

namespace jobgate {

/// One HTML page, with no script and nothing to fetch, for a reviewer who has no Jobgate. A long diff or log is cut,
/// and the page says so.
std::string packetPage(const Verification& packet);

/// Whether a file is such a page.
bool isPacketPage(const std::filesystem::path& file);

} // namespace jobgate
