#pragma once

#include "gates/gate_context.h"

namespace jobgate {

/// Reports a job class that is one slip away from a blocked one.
void checkJobClassSpelling(Review& review);

/// Applies the rules about a plan's job class, and names the job's better home. Returns whether the class is blocked.
bool checkJobClass(Review& review, bool hasEgress);

} // namespace jobgate
