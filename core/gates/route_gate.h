#pragma once

#include "gates/gate_context.h"

namespace jobgate {

/// Fills in `Verdict::files` and reports the entries that are folders. Works on an invalid card too.
void listFiles(Review& review);

/// Takes a card with a route section through the decision table, sets `Verdict::tableRow`, and returns the venue that
/// the table and `keep_local` give.
Venue applyRouteGate(Review& review);

/// Screens one of a card's data classes.
void checkDataClass(Review& review, std::string_view dataClass, const Place& place, Severity severity);

} // namespace jobgate
