#pragma once

#include "guard/reaches/reach.h"
#include "guard/tool_call.h"

namespace jobgate {

class Policy;

/// Where a call is made, and under what.
struct CallSetting {
    const Policy& policy;
    std::string folder;
    /// The program of the card's plan, which may be run even if Jobgate does not know it.
    std::string_view planProgram = {};
};

/// What a tool does, whatever the agent or server calls it: its `toolIdentity`, behind an MCP prefix too.
std::string purposeOf(std::string_view tool);

/// An agent's to-do lists and the like, which reach nothing.
bool isBookkeeping(std::string_view tool);

/// Whether a tool's result is a line for each name, so that names can be taken out of it.
bool listsByLine(std::string_view tool);

/// What a call's arguments reach. A proxied file tool's relative paths are made absolute in `call`, since a server
/// might start them elsewhere.
Reaches reachesOf(ToolCall& call, const CallSetting& setting);

} // namespace jobgate
