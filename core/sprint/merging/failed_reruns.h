#pragma once

// A packet whose test failed with its diff on `HEAD` must not be called ready. Neither the packet nor git records that,
// so it is kept with this machine's runs.

#include "sprint/merging/applicable.h"

namespace jobgate {

/// Takes the place of what was noted of this packet before.
void noteRerun(const Verification& packet, const std::string& commit, bool passed);

/// Nothing unless its last rerun here failed. It names the commit, so it stays true when `HEAD` moves on.
std::optional<ApplyObstacle> failedRerunOf(const Verification& packet);

} // namespace jobgate
