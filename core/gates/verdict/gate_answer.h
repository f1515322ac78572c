#pragma once

#include "gates/verdict/verdict.h"

// The verdict of `check`, in the short forms that the single-gate commands print.
namespace jobgate {

struct GateAnswer {
    bool passes = false;
    /// Never empty; one line each.
    std::vector<std::string> reasons;
};

/// `gate` is the route, preflight or plan gate. The last two pass only a ready job; the first a local one too.
GateAnswer answerOf(const Verdict& verdict, Gate gate);

/// The verdict's venue, but `refuse` for a card without a route section.
Venue routedVenue(const Verdict& verdict);

/// What `route` prints, and an evidence packet keeps.
std::string routeJson(const Verdict& verdict);

} // namespace jobgate
