#pragma once

#include "scan/records/personal_values.h"
#include "scan/records/rows.h"

// Addresses written `Name <address>`. Authors sign that way, so they count only as a column of records.
namespace jobgate {

struct NamedAddress {
    Span address;
    /// With the name and the brackets.
    Span whole;
};

/// If the address has brackets, and with its name fills a cell, a string, an element or a line.
std::optional<NamedAddress> namedAddressAround(std::string_view text, Span address);

/// Those of `addresses` that stand in a column and are no authors'.
std::vector<PersonalValue> addressesInColumns(const Rows& rows, std::span<const NamedAddress> addresses);

} // namespace jobgate
