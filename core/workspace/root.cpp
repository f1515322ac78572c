#include "workspace/root.h"

#include "base/files.h"
#include "base/git.h"
#include "base/paths.h"
#include "base/text.h"
#include "base/well_known.h"
#include "workspace/policy_files.h"

namespace jobgate {

namespace fs = std::filesystem;

Result<fs::path, Failure> existingPath(const fs::path& path, const fs::path& currentFolder)
{
    std::error_code error;
    const fs::path absolute = fs::absolute(currentFolder / path, error);
    const bool isFolder = fs::is_directory(absolute, error);
    const fs::path folder = error ? fs::path() : fs::canonical(isFolder ? absolute : absolute.parent_path(), error);
    if (error)
        return Failure{concat("cannot open ", printable(path.string()), ": ", causeOf(error))};
    return isFolder ? folder : folder / absolute.filename();
}

fs::path findRoot(const fs::path& path, const fs::path& currentFolder)
{
    if (auto workTree = gitWorkTreeOf(path))
        return std::move(*workTree);
    fs::path withPolicy;
    fs::path aboveCards;
    for (fs::path folder = path;; folder = folder.parent_path()) {
        if (!policyFilesIn(folder).empty())
            withPolicy = folder;
        if (aboveCards.empty() && folder.filename() == cardFolder &&
            !isWithin(folder.parent_path().string(), currentFolder.string()))
            aboveCards = folder.parent_path();
        if (!folder.has_relative_path())
            break;
    }
    if (!withPolicy.empty())
        return withPolicy;
    return aboveCards.empty() ? currentFolder : aboveCards;
}

std::string pathFromRoot(const fs::path& path, const fs::path& root)
{
    return path.lexically_relative(root).generic_string();
}

} // namespace jobgate
