#pragma once

#include "base/atomic_save.h"

namespace jobgate {

/// Saves a report atomically, with any folders above it. Refuses a path that holds a card, a plan or a policy, that
/// would be read as one in the workspace at `root`, or that is inside a packet.
Result<Done> saveReport(FileToSave file, const std::filesystem::path& root);

} // namespace jobgate
