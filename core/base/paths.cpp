#include "base/paths.h"

#include "base/text.h"

namespace jobgate {

std::string normalPath(std::string_view path)
{
    path = trimmed(path);
    const bool absolute = path.starts_with('/') || path.starts_with('\\');
    std::string result = absolute ? "/" : "";
    // What lies before this offset cannot be folded: `~/..` is not the current folder.
    std::size_t fixed = result.size();
    for (std::string_view rest = path, segment; !(segment = takePiece(rest, "/\\")).empty();) {
        if (segment == "." || (segment == ".." && result == "/"))
            continue;
        if (segment == ".." && result.size() > fixed) {
            const std::size_t slash = result.rfind('/');
            result.resize(slash == std::string::npos ? fixed : std::max(slash, fixed));
            continue;
        }
        const bool first = result.empty();
        result.append(first || result == "/" ? "" : "/").append(segment);
        if (segment == ".." || (first && isAnchored(path)))
            fixed = result.size();
    }
    return result.empty() ? "." : result;
}

bool isAnchored(std::string_view path)
{
    const std::string_view first{path.begin(), std::ranges::find_first_of(path, std::string_view("/\\"))};
    const bool hasMore = first.size() < path.size();
    if (first.empty())
        return hasMore;
    const bool drive = first.size() >= 2 && isLetter(first[0]) && first[1] == ':' && (hasMore || first.size() == 2);
    const bool variable =
        (first[0] == '$' && first.size() > 1 && (first[1] == '{' || std::ranges::none_of(first, isLower))) ||
        (first[0] == '%' && first.size() > 2 && first.ends_with('%'));
    return first == "~" || (first[0] == '~' && hasMore) || drive || variable || (first.ends_with(':') && hasMore);
}

bool leavesRoot(std::string_view path)
{
    return path == ".." || path.starts_with("../") || isAnchored(path);
}

bool staysWithin(std::string_view path, std::string_view folder)
{
    if (folder == ".")
        return !leavesRoot(path);
    return isWithin(path, folder) && (path == folder || folder == "/" || !leavesRoot(path.substr(folder.size() + 1)));
}

bool isOutsideRoot(std::string_view path)
{
    return path == ".." || path.starts_with("../") || path.starts_with('/');
}

bool isBelowRoot(std::string_view path)
{
    return !path.empty() && path != "." && !isOutsideRoot(path);
}

bool isWithin(std::string_view path, std::string_view folder)
{
    if (folder == ".")
        return !isOutsideRoot(path);
    if (!path.starts_with(folder))
        return false;
    const std::string_view rest = path.substr(folder.size());
    return rest.empty() || folder == "/" || (rest[0] == '/' && !isOutsideRoot(rest.substr(1)));
}

std::vector<std::string_view> foldersAbove(std::string_view path)
{
    std::vector<std::string_view> folders;
    while (path != "." && path != "/")
        folders.push_back(path = parentPath(path));
    return folders;
}

std::string childPath(std::string_view folder, std::string_view name)
{
    return folder == "." ? std::string(name) : concat(folder, folder == "/" ? "" : "/", name);
}

std::string_view parentPath(std::string_view path)
{
    const std::size_t slash = path.rfind('/');
    return slash == std::string_view::npos ? "." : path.substr(0, std::max<std::size_t>(slash, 1));
}

std::string_view fileName(std::string_view path)
{
    return path.substr(path.rfind('/') + 1);
}

std::string extensionOf(std::string_view path)
{
    const std::string_view name = fileName(path);
    const std::size_t dot = name.rfind('.');
    return dot == std::string_view::npos ? "" : folded(name.substr(dot + 1));
}

} // namespace jobgate
