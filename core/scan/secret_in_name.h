#pragma once

#include "base/source.h"

// A token that was pasted where a path, a ref or another name belongs.
namespace jobgate {

/// Only what the built-in detectors are sure of: unlike `spansToMask`, this leaves `password: denied` alone. An
/// ordinary name costs next to nothing.
std::vector<Span> secretsInName(std::string_view name);

std::string maskedName(std::string name);

} // namespace jobgate
