#pragma once

#include "workspace/check_context.h"

namespace jobgate {

/// How many cards a thread takes at once.
inline constexpr std::size_t cardsAtATime = 32;

/// Reads and judges what a search found, on all cores. After a cancellation the report is incomplete.
Report judgeCandidates(const CheckContext& context, const PolicyTree& policies, Discovery found, Progress& progress);

} // namespace jobgate
