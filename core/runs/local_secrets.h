#pragma once

// A checkout's `.env` is no part of a job, but its secrets must not leave in the job's files. No other clone has that
// file, so this is asked when files are about to leave, and has no say in a verdict.

#include "base/result.h"
#include "gates/verdict/verdict.h"

#include <filesystem>

namespace jobgate {

/// Fails if what would leave with a job repeats a secret that its checkout keeps out of git. `files` is the root, or a
/// folder with copies of the job's files. Git is run once.
Result<Done> checkLocalSecretsStay(const Verdict& job, const std::filesystem::path& root,
                                   const std::filesystem::path& files);

} // namespace jobgate
