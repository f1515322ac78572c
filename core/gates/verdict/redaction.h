#pragma once

#include "gates/verdict/verdict.h"

namespace jobgate {

/// Masks `Verdict::secrets` wherever the verdict's own strings repeat them, whole or cut short, and adds to them
/// the words of a line that does not parse.
void redact(Verdict& verdict);

} // namespace jobgate
