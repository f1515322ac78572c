#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace jobgate {

/// A day in UTC.
using Date = std::chrono::sys_days;

Date today();

/// Reads `2027-03-01`. Forms that depend on the reader's country are refused.
std::optional<Date> parseDate(std::string_view text);

std::string isoDate(Date date);

} // namespace jobgate
