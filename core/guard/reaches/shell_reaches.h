#pragma once

#include "guard/reaches/tool_reaches.h"

namespace jobgate {

/// What shell text would reach. Whatever cannot be followed is a `NotUnderstood` reach.
Reaches reachesOfScript(const std::string& script, const CallSetting& setting);

} // namespace jobgate
