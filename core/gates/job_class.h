#pragma once

#include "gates/gate_context.h"

namespace jobgate {

/// Reports a job class that is one typo away from a blocked one.
void checkJobClassSpelling(GateContext& context);

/// Applies the rules about a plan's job class, and names the job's better home. Returns whether the class is blocked.
bool checkJobClass(GateContext& context, bool hasEgress);

} // namespace jobgate
