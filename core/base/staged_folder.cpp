#include "base/staged_folder.h"

#include "base/files.h"
#include "base/text.h"

#include <QTemporaryDir>

namespace jobgate {
namespace {

Error cannotFill(const std::filesystem::path& target, std::string_view cause)
{
    return {concat("cannot write into ", printable(target.string()), ": ", cause)};
}

} // namespace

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
    folder.m_targetExists = fs::exists(fs::symlink_status(folder.m_target, error));
    if (folder.m_targetExists && !(fs::is_directory(folder.m_target, error) && fs::is_empty(folder.m_target, error)))
        return cannotFill(target, "it is not an empty folder");

    // A rename cannot cross file systems, so the work is done in the nearest folder that exists.
    fs::path nearest = folder.m_target;
    while (!fs::exists(nearest, error))
        nearest = nearest.parent_path();
    folder.m_staging = std::make_shared<QTemporaryDir>(QString::fromStdString((nearest / ".jobgate-XXXXXX").string()));
    if (!folder.m_staging->isValid())
        return cannotFill(target, folded(folder.m_staging->errorString().toStdString()));
    folder.m_path = fs::path(folder.m_staging->path().toStdString()) / "staged";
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
