#pragma once

#include "gates/gate_context.h"

namespace jobgate {

/// Checks a card's host section against what a free host may be given.
void applyPreflightGate(GateContext& context);

} // namespace jobgate
