#pragma once

#include "gates/verdict/verdict.h"
#include "sandbox/sandbox.h"

namespace jobgate {

/// The files in these folders that have a sensitive name, are not plainly harmless, and have no exception on this job.
/// They are named from `root`. A folder that cannot be listed is among them, since it may hold such a file.
EmptiedFiles findSecretsInDependencies(const std::vector<std::filesystem::path>& folders,
                                       const std::filesystem::path& root, const Verdict& job);

} // namespace jobgate
