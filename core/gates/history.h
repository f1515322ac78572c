#pragma once

#include "commands/mention.h"
#include "gates/gate_context.h"

namespace jobgate {

/// A job as it was at a git ref, and the policy that governed it there.
struct EarlierJob {
    Card card;
    std::shared_ptr<const Policy> policy;
    /// The ref, for messages.
    std::string ref;
};

/// Warns of a data class, side effect or job class that is milder than it was.
void compareLabels(GateContext& context, const EarlierJob& earlier);

/// Refuses retries that grew while their budget stood still. The card has a plan, which has these mentions.
void compareRetries(GateContext& context, const std::vector<Mention>& mentions, const EarlierJob& earlier);

} // namespace jobgate
