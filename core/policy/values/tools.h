#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jobgate {

/// The form in which tools are compared. Coding agents' names for one tool share it: `Read` is `read_file`.
std::string toolIdentity(std::string_view name);

/// The identities that a ban on any of which stops this tool: its own, and those behind an MCP server's prefix.
std::vector<std::string> bannableIdentities(std::string_view name);

} // namespace jobgate
