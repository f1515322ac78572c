#include "sandbox/dependency_secrets.h"

#include "base/paths.h"
#include "base/text.h"
#include "policy/policy.h"
#include "system/folder_listing.h"
#include "system/folder_walk.h"

#include <set>

namespace jobgate {
namespace {

namespace fs = std::filesystem;

/// Its values are secret whatever they look like.
bool isDotenv(std::string_view path)
{
    const std::string name = folded(fileName(path));
    return name.starts_with(".env") || name.ends_with(".env") || name.ends_with(".env~") || contains(name, ".env.");
}

/// One step of a walk through dependency folders.
class DependencySearch {
public:
    DependencySearch(const fs::path& root, const Verdict& job) : m_root(root), m_job(job) {}

    /// False if it is no folder, or one that has been added under another name.
    bool add(const fs::path& folder)
    {
        std::error_code error;
        if (!fs::is_directory(folder, error) || !m_real.insert(fs::canonical(folder, error)).second)
            return false;
        const std::string lead = folder.lexically_relative(m_root).native() + "/";
        // A virtual environment is often called `.env`, which says nothing of its files.
        m_leads[folder] = m_job.policy->sensitiveEntry(lead) ? "" : lead;
        return true;
    }

    std::vector<std::string> operator()(const std::string& folder, EmptiedFiles& found) const
    {
        std::error_code error;
        const std::vector<FolderEntry> entries = listFolder(folder, error);
        if (error) {
            note(folder, found);
            return {};
        }
        const std::string lead = leadOf(folder);
        std::vector<std::string> below;
        for (const FolderEntry& entry : entries) {
            if (entry.kind == FolderEntry::Kind::Folder)
                below.push_back(childPath(folder, entry.name));
            else if (m_job.policy->sensitiveEntry(lead + entry.name) && mayHoldSecret(childPath(folder, entry.name)))
                note(childPath(folder, entry.name), found);
        }
        return below;
    }

private:
    /// What stands before the names of a folder's files when the policy is asked about them.
    std::string leadOf(const std::string& folder) const
    {
        std::string_view top = folder;
        while (!m_leads.contains(top))
            top = parentPath(top);
        return m_leads.find(top)->second + (folder + "/").substr(top.size() + 1);
    }

    bool mayHoldSecret(const std::string& path) const
    {
        if (std::error_code error; !fs::is_regular_file(path, error))
            return false;
        if (isDotenv(path))
            return true;
        // Packages ship certificates and samples under such names, and need them.
        const ScanResult scan = m_job.scanner().scanFile(path, path);
        return !scan || !m_job.policy->unwaived(scan->detections, m_job.path).empty();
    }

    void note(const fs::path& path, EmptiedFiles& found) const
    {
        std::error_code error;
        std::string name = path.lexically_relative(m_root);
        if (fs::path real = fs::canonical(path, error);
            !error && !m_job.policy->waiver("sensitive-file", m_job.path, name))
            found.emplace(std::move(real), std::move(name));
    }

    const fs::path& m_root;
    const Verdict& m_job;
    std::set<fs::path> m_real;
    std::map<std::string, std::string, std::less<>> m_leads;
};

} // namespace

EmptiedFiles findSecretsInDependencies(const std::vector<fs::path>& folders, const fs::path& root, const Verdict& job)
{
    DependencySearch search(root, job);
    std::vector<std::string> tops;
    for (const fs::path& folder : folders) {
        if (search.add(folder))
            tops.push_back(folder);
    }
    EmptiedFiles all;
    for (EmptiedFiles& found : walkFolders<EmptiedFiles>(std::move(tops), Progress(), search))
        all.merge(found);
    return all;
}

} // namespace jobgate
