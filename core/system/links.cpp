#include "system/links.h"

#include "base/paths.h"

namespace jobgate {

namespace fs = std::filesystem;

fs::file_type fileTypeOnDisk(const std::string& path, bool /*isOnTheWay*/)
{
    std::error_code error;
    return fs::symlink_status(path, error).type();
}

std::string linkTargetOnDisk(const std::string& path)
{
    std::error_code error;
    return fs::read_symlink(path, error);
}

ResolvedPath resolveLinks(std::string folder, std::string rest, const LinkReader& reader)
{
    constexpr std::size_t mostLinks = 40;
    ResolvedPath result;
    std::size_t missingDepth = 0;
    for (std::size_t at = 0; at <= rest.size();) {
        const std::size_t end = std::min(rest.find('/', at), rest.size());
        const std::string name = rest.substr(at, end - at);
        at = end + 1;
        if (name.empty() || name == ".")
            continue;
        if (name == "..") {
            folder.resize(parentPath(folder).size());
            missingDepth -= missingDepth > 0 ? 1 : 0;
            result.type = missingDepth > 0 ? fs::file_type::not_found : fs::file_type::directory;
            continue;
        }
        folder.append(folder == "/" ? "" : "/").append(name);
        result.type = missingDepth > 0 ? fs::file_type::not_found : reader.typeAt(folder, end < rest.size());
        missingDepth += result.type == fs::file_type::not_found || result.type == fs::file_type::none ? 1 : 0;
        if (result.type != fs::file_type::symlink || result.links.size() == mostLinks)
            continue;
        result.links.push_back({folder, rest.substr(end)});
        rest = reader.targetOf(folder) + rest.substr(end);
        folder.resize(rest.starts_with('/') ? 1 : parentPath(folder).size());
        result.type = fs::file_type::directory;
        at = 0;
    }
    result.real = std::move(folder);
    return result;
}

} // namespace jobgate
