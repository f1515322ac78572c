#pragma once

#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

namespace jobgate {

struct FolderEntry {
    /// `File` is anything else, pipes and broken links too.
    enum class Kind { File, Folder, LinkToFolder };

    std::string name;
    Kind kind;
    bool mayBeLink;
};

/// A folder's entries by name. After an `error`, those that could be read.
std::vector<FolderEntry> listFolder(const std::string& path, std::error_code& error);

/// Whether a name is taken, if only by a link to nothing.
bool existsOrDangles(const std::filesystem::path& path);

} // namespace jobgate
