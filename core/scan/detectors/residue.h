#pragma once

#include "scan/records/personal_values.h"
#include "scan/search.h"

#include <span>

// What production leaves in a log. Readers take the end of a match.
namespace jobgate {

/// Returns the place before which further matches add nothing.
std::size_t readSession(Search& search, std::size_t at);
void readCustomerId(Search& search, std::size_t at);
void readLoggedEmail(Search& search, const PersonalValue& email);
/// Both lists are in rising order.
void readTracedHosts(Search& search, std::span<const std::uint32_t> hosts, std::span<const std::uint32_t> frames);

} // namespace jobgate
