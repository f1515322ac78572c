#pragma once

#include "base/text.h"
#include "support/guard/guarded_workspace.h"
#include "system/files.h"

namespace jobgate::test {

/// A line of `commands.txt`.
struct CommandCase {
    std::string command;
    /// `allowed`, or the cause of the denial.
    std::string expected;
};

inline std::vector<CommandCase> commandCases()
{
    const std::string text = *readFile(JOBGATE_SOURCE_DIR "/tests/core/guard/commands.txt", 1 << 20);
    std::vector<CommandCase> cases;
    std::string expected;
    for (const std::string_view line : split(text, "\n")) {
        if (line.starts_with('['))
            expected = line.substr(1, line.size() - 2);
        else if (!line.starts_with('#'))
            cases.push_back({std::string(line), expected});
    }
    return cases;
}

/// The link out of the sink would rightly spoil every listing of it, so it is there only for a command that names it.
inline void prepareFor(std::string_view command, const GuardedWorkspace& workspace)
{
    std::filesystem::remove(workspace.path() / "local_drafts/link");
    if (contains(command, "local_drafts/link"))
        workspace.link("local_drafts/link", "../src/pricing.py");
}

} // namespace jobgate::test
