#include "system/folder_listing.h"

#include "base/text.h"

#include <QScopeGuard>

#include <cerrno>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

namespace jobgate {
namespace {

FolderEntry::Kind kindOfEntry(DIR* folder, const dirent& entry)
{
    using enum FolderEntry::Kind;
    if (entry.d_type == DT_REG || entry.d_type == DT_DIR)
        return entry.d_type == DT_REG ? File : Folder;
    const auto isFolder = [&](int flags) {
        struct stat status{};
        return fstatat(dirfd(folder), entry.d_name, &status, flags) == 0 && S_ISDIR(status.st_mode);
    };
    if (!isFolder(0))
        return File;
    return isFolder(AT_SYMLINK_NOFOLLOW) ? Folder : LinkToFolder;
}

} // namespace

// std::filesystem takes each entry's whole path apart, which costs more than the listing itself.
std::vector<FolderEntry> listFolder(const std::string& path, std::error_code& error)
{
    std::vector<FolderEntry> entries;
    DIR* folder = opendir(path.c_str());
    if (!folder) {
        error.assign(errno, std::generic_category());
        return entries;
    }
    const auto closer = qScopeGuard([folder] { closedir(folder); });
    const auto next = [folder] {
        errno = 0;
        return readdir(folder); // NOLINT(concurrency-mt-unsafe): no other thread has this stream
    };
    while (const dirent* entry = next()) {
        if (!isOneOf(entry->d_name, {".", ".."}))
            entries.push_back(
                {entry->d_name, kindOfEntry(folder, *entry), entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN});
    }
    error.assign(errno, std::generic_category());
    std::ranges::sort(entries, {}, &FolderEntry::name);
    return entries;
}

bool existsOrDangles(const std::filesystem::path& path)
{
    std::error_code error;
    return std::filesystem::exists(std::filesystem::symlink_status(path, error));
}

} // namespace jobgate
