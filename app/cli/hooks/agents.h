#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace jobgate::cli {

/// Agents give up on a hook after this long, and most then let the call through.
inline constexpr int hookTimeoutSeconds = 30;

/// How a coding agent is told to ask before each tool call.
struct Agent {
    std::string_view name;
    /// From the root.
    std::string_view settings;
    std::string_view event;
    /// Where hooks stand in groups: the group's pattern for every tool. Otherwise the file has a version.
    std::string_view matcher = {};
    std::string_view commandKey = "command";
    std::string_view timeoutKey = "timeout";
    int timeoutUnitsPerSecond = 1;
    /// What is left for the person to do.
    std::string_view nextStep = {};
};

inline constexpr auto agents = std::to_array<Agent>({
    {.name = "claude", .settings = ".claude/settings.json", .event = "PreToolUse", .matcher = "*"},
    {.name = "codex",
     .settings = ".codex/hooks.json",
     .event = "PreToolUse",
     .matcher = "*",
     .nextStep = "Codex skips a new or changed hook until you trust it under /hooks."},
    {.name = "gemini",
     .settings = ".gemini/settings.json",
     .event = "BeforeTool",
     .matcher = ".*",
     .timeoutUnitsPerSecond = 1000},
    {.name = "cursor", .settings = ".cursor/hooks.json", .event = "preToolUse"},
    {.name = "copilot",
     .settings = ".github/hooks/jobgate.json",
     .event = "preToolUse",
     .commandKey = "bash",
     .timeoutKey = "timeoutSec"},
});

/// `name` is one of the table's.
inline const Agent& agentNamed(std::string_view name)
{
    return *std::ranges::find(agents, name, &Agent::name);
}

} // namespace jobgate::cli
