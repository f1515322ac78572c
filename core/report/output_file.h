#pragma once

#include "system/atomic_save.h"
#include "workspace/scope.h"

namespace jobgate {

/// Fails on a path that Jobgate must not write to, though a person named it: a card, a plan, a policy or a name that
/// would be read as one, the allowed signers, a file that a card lists, and any place inside a packet.
Result<Done> checkOutputPath(const FileToSave& file, const Scope& scope);

/// Saves a report or a page atomically, with any folders above it, unless `checkOutputPath` fails.
Result<Done> saveOutput(FileToSave file, const Scope& scope);

} // namespace jobgate
