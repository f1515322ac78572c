#include "workspace/discovery.h"

#include "base/files.h"
#include "base/folder_listing.h"
#include "base/folder_walk.h"
#include "base/paths.h"
#include "base/staged_folder.h"
#include "base/well_known.h"
#include "workspace/policy_files.h"

#include <numeric>

namespace jobgate {
namespace {

namespace fs = std::filesystem;

/// The lock files of Emacs and the resource forks that macOS leaves on other file systems.
bool isLeftover(std::string_view name)
{
    return name.starts_with(".#") || name.starts_with("._");
}

template <typename T, typename Key>
void sortUniquely(std::vector<T>& items, const Key& key)
{
    std::ranges::sort(items, {}, key);
    items.erase(std::ranges::unique(items, {}, key).begin(), items.end());
}

void addFile(Discovery& found, Candidate file, bool linksToFolder)
{
    if (linksToFolder)
        found.skipped.push_back({std::move(file.path), "a link to a folder"});
    else if (!hasDocumentExtension(file.path))
        found.skipped.push_back({std::move(file.path), "not YAML or JSON"});
    else if (isLeftover(fileName(file.path)))
        found.skipped.push_back({std::move(file.path), "left by an editor or the system"});
    else
        found.candidates.push_back(std::move(file));
}

/// Returns the folders in it that are to be searched too.
std::vector<std::string> searchFolder(const fs::path& root, const Policy& organisation, const std::string& folder,
                                      Discovery& found)
{
    if (holdsEvidence(root, folder))
        return {};
    const auto isIgnored = [&](const std::string& path, bool isFolder) {
        return !organisation.settings("ignore").empty() && organisation.match("ignore", isFolder ? path + "/" : path);
    };
    const bool holdsJobs = isInJobFolder(folder);
    std::error_code error;
    std::vector<std::string> below;
    found.folders.push_back(folder);
    for (const auto& [name, kind, mayBeLink] : listFolder(root / folder, error)) {
        std::string path = childPath(folder, name);
        const bool isFolder = kind != FolderEntry::Kind::File;
        if (isPolicyFileName(name)) {
            if (isBelowRoot(folder))
                found.policyFolders.push_back(folder);
        } else if (name == ".git" || isIgnored(path, isFolder)) {
            continue;
        } else if (kind == FolderEntry::Kind::Folder) {
            below.push_back(std::move(path));
        } else {
            addFile(found, {std::move(path), holdsJobs, {}, mayBeLink}, isFolder);
        }
    }
    if (error)
        found.candidates.push_back({folder, true, causeOf(error)});
    return below;
}

void putInOrder(Discovery& found)
{
    // Of a file that was both named and found, the stricter reading sorts first and stays.
    const auto before = [](const Candidate& a, const Candidate& b) {
        return std::tie(a.path, b.mustBeJob) < std::tie(b.path, a.mustBeJob);
    };
    // They come in sorted runs, which merging makes use of, and often in just one.
    if (!std::ranges::is_sorted(found.candidates, before))
        std::ranges::stable_sort(found.candidates, before);
    found.candidates.erase(std::ranges::unique(found.candidates, {}, &Candidate::path).begin(), found.candidates.end());
    sortUniquely(found.skipped, &SkippedFile::path);
    sortUniquely(found.policyFolders, std::identity());
}

} // namespace

bool holdsEvidence(const fs::path& root, std::string_view folder)
{
    std::error_code error;
    return folder != "." && !isInJobFolder(folder) &&
           (folder == evidenceFolder || fileName(folder).starts_with(stagingPrefix) ||
            fs::exists(root / folder / "statement.json", error));
}

Discovery discover(const fs::path& root, const std::vector<std::string>& paths, const Policy& organisation,
                   const Progress& progress)
{
    Discovery found;
    std::vector<std::string> folders;
    for (const std::string& path : paths) {
        for (std::string_view above = parentPath(path); isBelowRoot(above); above = parentPath(above))
            found.policyFolders.emplace_back(above);
        if (std::error_code error; fs::is_directory(root / path, error))
            folders.push_back(path);
        else if (isPolicyFileName(fileName(path)))
            found.skipped.push_back({path, "a policy"});
        else
            found.candidates.push_back({path, true});
    }
    const auto search = std::bind_front(searchFolder, std::cref(root), std::cref(organisation));
    std::vector<Discovery> parts = walkFolders<Discovery>(std::move(folders), progress, search);
    const auto countIn = [](const Discovery& part) { return part.candidates.size(); };
    found.candidates.reserve(std::transform_reduce(parts.begin(), parts.end(), countIn(found), std::plus(), countIn));
    for (Discovery& part : parts) {
        std::ranges::move(part.candidates, std::back_inserter(found.candidates));
        std::ranges::move(part.skipped, std::back_inserter(found.skipped));
        std::ranges::move(part.folders, std::back_inserter(found.folders));
        std::ranges::move(part.policyFolders, std::back_inserter(found.policyFolders));
    }
    putInOrder(found);
    return found;
}

} // namespace jobgate
