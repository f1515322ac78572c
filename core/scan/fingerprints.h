#pragma once

// An exception names what the scan found by a fingerprint. Anything else in that place may be the secret itself.

#include "diagnostics/rules.h"

#include <cstdint>
#include <string>

namespace jobgate {

std::uint64_t shortDigestOf(std::string_view value);

std::string fingerprintOf(RuleId rule, std::uint64_t digest);

/// Whether a rule's findings are values in files, so that an exception may name the file in place of a card.
bool findsValuesInFiles(RuleId rule);

/// Whether an exception to this rule needs a fingerprint, and `value` is none.
bool lacksFingerprint(RuleId rule, std::string_view value);

} // namespace jobgate
