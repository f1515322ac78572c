#include "system/staged_folder.h"

#include "base/text.h"
#include "system/atomic_save.h"
#include "system/descriptor.h"
#include "system/files.h"
#include "system/folder_listing.h"

#include <cstdlib>

#include <fcntl.h>
#include <sys/file.h>

namespace jobgate {
namespace {

Error cannotFill(const std::filesystem::path& target, std::string_view cause)
{
    return {concat("cannot write into ", printable(target.string()), ": ", cause)};
}

} // namespace

/// Holds a staging folder, unless a living process does, and removes it in the end.
class StagedFolder::Staging {
public:
    /// One that `isOurs` is removed even on a file system without locks.
    Staging(std::filesystem::path path, bool isOurs)
        : m_path(std::move(path)),
          m_handle(open(m_path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)),
          m_held(flock(m_handle.number(), LOCK_EX | LOCK_NB) == 0 || isOurs)
    {
    }

    ~Staging()
    {
        if (std::error_code ignored; m_held)
            std::filesystem::remove_all(m_path, ignored);
    }

    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;

private:
    std::filesystem::path m_path;
    Descriptor m_handle;
    bool m_held;
};

Result<StagedFolder> StagedFolder::create(const std::filesystem::path& target)
{
    namespace fs = std::filesystem;
    StagedFolder folder;
    std::error_code error;
    // Resolved first, so that `missing/../full` is not taken for a new folder.
    folder.m_target = fs::weakly_canonical(fs::absolute(target, error) / "", error).lexically_normal();
    if (error)
        return cannotFill(target, causeOf(error));
    if (!folder.m_target.has_filename())
        folder.m_target = folder.m_target.parent_path();

    // A rename cannot cross file systems, so the work is done in the nearest folder that exists.
    fs::path nearest = folder.m_target;
    while (!fs::is_directory(nearest, error))
        nearest = nearest.parent_path();
    std::string name = nearest / concat(stagingPrefix, "XXXXXX");
    // Nobody may take a new staging folder for an abandoned one before it is held.
    SaveLock lock;
    if (const auto locked = lock.acquire({name}); !locked)
        return locked.error();
    for (const FolderEntry& entry : listFolder(nearest, error)) {
        if (entry.name.starts_with(stagingPrefix))
            const Staging abandoned(nearest / entry.name, false);
    }

    folder.m_targetExists = existsOrDangles(folder.m_target);
    if (folder.m_targetExists && !(fs::is_directory(folder.m_target, error) && fs::is_empty(folder.m_target, error)))
        return cannotFill(target, "it is not an empty folder");
    if (!mkdtemp(name.data()))
        return cannotFill(target, causeOf({errno, std::generic_category()}));
    folder.m_staging = std::make_shared<Staging>(name, true);
    folder.m_path = fs::path(name) / "staged";
    if (fs::create_directory(folder.m_path, error); error)
        return cannotFill(target, causeOf(error));
    return folder;
}

Result<Done> StagedFolder::publish()
{
    namespace fs = std::filesystem;
    std::error_code error;
    if (m_targetExists) {
        // The folder itself stays: it may be a mount point, or somebody's current folder.
        const std::vector<fs::path> entries(fs::directory_iterator(m_path, error), {});
        for (auto entry = entries.begin(); entry != entries.end() && !error; ++entry)
            fs::rename(*entry, m_target / entry->filename(), error);
    } else if (fs::create_directories(m_target.parent_path(), error); !error) {
        fs::rename(m_path, m_target, error);
    }
    m_staging.reset();
    return error ? Result<Done>(cannotFill(m_target, causeOf(error))) : Done{};
}

} // namespace jobgate
