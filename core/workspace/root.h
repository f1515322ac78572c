#pragma once

#include "base/finding.h"
#include "base/result.h"

#include <filesystem>

namespace jobgate {

/// An absolute path without links in its folders. A link that is itself a file keeps its own name and folder.
Result<std::filesystem::path, Failure> existingPath(const std::filesystem::path& path,
                                                    const std::filesystem::path& currentFolder);

/// The root for an existing path: its git work tree, else its outermost ancestor with a policy, else `currentFolder`.
/// A `cards` folder that does not lie below `currentFolder` has its parent as the root.
std::filesystem::path findRoot(const std::filesystem::path& path, const std::filesystem::path& currentFolder);

/// An absolute path as Jobgate shows it: from the root.
std::string pathFromRoot(const std::filesystem::path& path, const std::filesystem::path& root);

} // namespace jobgate
