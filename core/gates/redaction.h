#pragma once

#include "gates/verdict.h"

namespace jobgate {

/// Masks `Verdict::secrets` wherever the verdict's own strings repeat them, whole or cut short.
void redact(Verdict& verdict);

} // namespace jobgate
