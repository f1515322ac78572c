#pragma once

#include "commands/shell/word.h"
#include "policy/policy.h"

namespace jobgate {

struct CommandBan {
    /// The entry of `forbidden_commands` that the command matches, or null.
    const PolicyEntry* entry = nullptr;
    /// It might match one, depending on a word that is computed when it runs.
    bool undecided = false;
};

/// Matches one command. Subcommands are looked for past leading options; a ban's own options may stand anywhere.
CommandBan findCommandBan(const Policy& policy, WordSpan command);

} // namespace jobgate
