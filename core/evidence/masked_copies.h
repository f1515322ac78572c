#pragma once

// The form in which a packet stores, and shows, what still has to be read by a program afterwards.

#include "gates/verdict/verdict.h"
#include "policy/layer.h"

#include <set>

namespace jobgate {

/// Still a diff, with every line and sign in its place. Also hides all the content of the files at these indices.
std::string maskedDiff(std::string_view diff, const Scanner& scanner, const std::set<std::size_t>& hiddenFiles = {});

/// Masks only what stands around the diff, so that it still applies.
std::string withProseMasked(std::string_view diff, const Scanner& scanner);

/// Masks no more of an entry's value than `policy show` does, so that the copy still judges as the policy did.
std::string maskedPolicy(const Layer& layer, const Policy& policy);

/// Masks each record's texts. A log that cannot be read is masked as any other text.
std::string maskedCallLog(std::string_view log, const Scanner& scanner);

/// Whether `copy` is `original`, but for masks and line ends.
bool isCopyOf(std::string_view copy, std::string_view original);

} // namespace jobgate
