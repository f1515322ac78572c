#pragma once

#include "base/process.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace jobgate {

/// How to run git in `folder` so that it stays offline.
ProcessRequest gitRequest(const std::filesystem::path& folder, const std::vector<std::string>& arguments);

/// Runs git in `folder`, without a shell, and returns what it printed.
Result<std::string> runGit(const std::filesystem::path& folder, const std::vector<std::string>& arguments,
                           std::string_view input = {});

/// The top of the work tree that holds an absolute path. Starts no process.
std::optional<std::filesystem::path> gitWorkTreeOf(const std::filesystem::path& path);

/// The branch that is checked out; empty outside a repository or on a detached head.
std::string gitBranch(const std::filesystem::path& folder);

} // namespace jobgate
