#include "workspace/discovery.h"

#include "base/files.h"
#include "base/folder_listing.h"
#include "base/paths.h"
#include "base/staged_folder.h"
#include "base/well_known.h"
#include "workspace/policy_files.h"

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

class Search {
public:
    Search(const fs::path& root, const Policy& organisation, const Progress& progress)
        : m_root(root), m_organisation(organisation), m_progress(progress)
    {
    }

    void addNamed(const std::string& path)
    {
        for (std::string_view folder = parentPath(path); folder != "." && !leavesRoot(folder);
             folder = parentPath(folder))
            m_found.policyFolders.emplace_back(folder);
        if (std::error_code error; fs::is_directory(m_root / path, error))
            addFolder(path, isInJobFolder(path));
        else if (isPolicyFileName(fileName(path)))
            m_found.skipped.push_back({path, "a policy"});
        else
            m_found.candidates.push_back({path, true});
    }

    Discovery finish()
    {
        // Of a file that was both named and found, the stricter reading sorts first and stays.
        const auto before = [](const Candidate& a, const Candidate& b) {
            return std::tie(a.path, b.mustBeJob) < std::tie(b.path, a.mustBeJob);
        };
        // They come in sorted runs, which merging makes use of.
        std::ranges::stable_sort(m_found.candidates, before);
        m_found.candidates.erase(std::ranges::unique(m_found.candidates, {}, &Candidate::path).begin(),
                                 m_found.candidates.end());
        sortUniquely(m_found.skipped, &SkippedFile::path);
        sortUniquely(m_found.policyFolders, std::identity());
        return std::move(m_found);
    }

private:
    void addFolder(const std::string& folder, bool holdsJobs)
    {
        if (m_progress.cancelled || isPacketFolder(m_root, folder))
            return;
        std::error_code error;
        m_found.folders.push_back(folder);
        std::vector<std::string> below;
        for (const auto& [name, kind, mayBeLink] : listFolder(m_root / folder, error)) {
            std::string path = childPath(folder, name);
            const bool isFolder = kind == FolderEntry::Kind::Folder || kind == FolderEntry::Kind::LinkToFolder;
            if (isPolicyFileName(name)) {
                if (folder != "." && !leavesRoot(folder))
                    m_found.policyFolders.push_back(folder);
            } else if (name == ".git" || isIgnored(path, isFolder)) {
                continue;
            } else if (kind == FolderEntry::Kind::Folder) {
                below.push_back(std::move(path));
            } else {
                addFile({std::move(path), holdsJobs, {}, mayBeLink}, isFolder);
            }
        }
        if (error)
            m_found.candidates.push_back({folder, true, causeOf(error)});
        std::vector<Search> searches(below.size(), Search(m_root, m_organisation, m_progress));
        parallelFor(below.size(), 1,
                    [&](std::size_t i) { searches[i].addFolder(below[i], holdsJobs || isInJobFolder(below[i])); });
        for (Search& search : searches) {
            std::ranges::move(search.m_found.candidates, std::back_inserter(m_found.candidates));
            std::ranges::move(search.m_found.skipped, std::back_inserter(m_found.skipped));
            std::ranges::move(search.m_found.folders, std::back_inserter(m_found.folders));
            std::ranges::move(search.m_found.policyFolders, std::back_inserter(m_found.policyFolders));
        }
    }

    void addFile(Candidate file, bool linksToFolder)
    {
        if (linksToFolder)
            m_found.skipped.push_back({std::move(file.path), "a link to a folder"});
        else if (!hasDocumentExtension(file.path))
            m_found.skipped.push_back({std::move(file.path), "not YAML or JSON"});
        else if (isLeftover(fileName(file.path)))
            m_found.skipped.push_back({std::move(file.path), "left by an editor or the system"});
        else
            m_found.candidates.push_back(std::move(file));
    }

    bool isIgnored(const std::string& path, bool isFolder) const
    {
        return !m_organisation.settings("ignore").empty() &&
               m_organisation.match("ignore", isFolder ? path + "/" : path);
    }

    const fs::path& m_root;
    const Policy& m_organisation;
    const Progress& m_progress;
    Discovery m_found;
};

} // namespace

bool isPacketFolder(const fs::path& root, std::string_view folder)
{
    std::error_code error;
    return folder != "." && !isInJobFolder(folder) &&
           (folder == evidenceFolder || fileName(folder).starts_with(stagingPrefix) ||
            fs::exists(root / folder / "statement.json", error));
}

Discovery discover(const fs::path& root, const std::vector<std::string>& paths, const Policy& organisation,
                   const Progress& progress)
{
    Search search(root, organisation, progress);
    for (const std::string& path : paths)
        search.addNamed(path);
    return search.finish();
}

} // namespace jobgate
