#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace jobgate {

/// Where a path leads, and the symbolic links on its way. Every path is absolute.
struct ResolvedPath {
    struct Link {
        /// Has no link in its folders.
        std::string path;
        /// What was left to follow after it: empty, or with a leading slash.
        std::string rest;
    };

    std::vector<Link> links;
    std::string real;
    std::filesystem::file_type type = std::filesystem::file_type::directory;
};

std::filesystem::file_type fileTypeOnDisk(const std::string& path, bool isOnTheWay = false);
std::string linkTargetOnDisk(const std::string& path);

/// The tree in which links are followed.
struct LinkReader {
    /// Does not follow a link. Also learns whether more of the path follows, since such answers are worth keeping.
    std::function<std::filesystem::file_type(const std::string&, bool)> typeAt = fileTypeOnDisk;
    std::function<std::string(const std::string&)> targetOf = linkTargetOnDisk;
};

/// Follows `rest` from a real folder as the system does, but goes on past what does not exist.
ResolvedPath resolveLinks(std::string folder, std::string rest, const LinkReader& reader = {});

} // namespace jobgate
