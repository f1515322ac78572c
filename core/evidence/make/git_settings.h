#pragma once

// A checkout on Windows would change a packet's line ends, and the usual `*.log` pattern would drop its logs.

#include <filesystem>
#include <optional>
#include <string>

namespace jobgate {

/// Gives `evidence/` a `.gitattributes` and a `.gitignore` that prevent both, unless it has them. In a folder that was
/// there before, they speak only of the names that packets use, since it may hold files that must stay ignored.
void writeGitSettings(const std::filesystem::path& evidence, bool isNewFolder);

/// A sentence on how git would drop or alter a packet's files; nothing if it would keep them as they are.
std::optional<std::string> harmFromGit(const std::filesystem::path& packet);

} // namespace jobgate
