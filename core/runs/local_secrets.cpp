#include "runs/local_secrets.h"

#include "base/paths.h"
#include "base/text.h"
#include "gates/gate_context.h"
#include "git/encrypted_files.h"
#include "git/git.h"
#include "git/git_tree.h"
#include "policy/policy.h"
#include "scan/masking/mask.h"
#include "scan/sought_secrets.h"
#include "system/files.h"
#include "system/folder_listing.h"

#include <map>
#include <set>

namespace jobgate {
namespace {

/// A larger file is a dump or a log.
constexpr std::size_t largestSettings = std::size_t{1} << 20;

bool isNamedWith(std::string_view path, std::string_view words)
{
    const std::string name = asciiLowerCase(fileName(path));
    return std::ranges::any_of(split(name, ".-_"), [&](std::string_view word) { return isListed(word, words); });
}

/// The files in which a checkout keeps its settings. Paths are from the top of the work tree.
class SettingsFiles {
public:
    SettingsFiles(const Policy& policy, const std::filesystem::path& root, const std::set<std::string_view>& leaving)
        : m_policy(policy), m_git(root)
    {
        std::set<std::string> folders = readFromGit();
        // Git does not look into submodules and new folders, and there may be no repository.
        for (const std::string_view path : leaving) {
            const std::string fromTop = m_git.prefix + std::string(path);
            for (const std::string_view folder : foldersAbove(fromTop))
                folders.emplace(folder);
        }
        folders.emplace(".");
        for (const std::string& folder : folders) {
            std::error_code error;
            for (const FolderEntry& entry : listFolder(m_git.top / folder, error))
                add(childPath(folder, entry.name), false);
        }
        // The verdict has dealt with the secrets of the job's own files.
        std::erase_if(m_files,
                      [&](const auto& file) { return !file.second && leaving.contains(fromRoot(file.first)); });
    }

    /// But for the defaults that everyone with a clone has.
    std::vector<FoundSecret> secrets() const
    {
        std::vector<FoundSecret> found;
        for (const auto& [path, isShared] : m_files) {
            if (isShared)
                continue;
            const ScanResult scan = m_policy.scanner().scanBytes(textOf(path), fromRoot(path));
            std::ranges::copy(readPartOf(scan).secrets, std::back_inserter(found));
        }
        for (const auto& [path, isShared] : m_files) {
            const std::string defaults = isShared && !found.empty() ? textOf(path) : "";
            std::erase_if(found, [&](const FoundSecret& secret) { return contains(defaults, secret.value); });
        }
        return found;
    }

private:
    /// Returns the folders that git does not track. It names each once, and so never walks `node_modules`.
    std::set<std::string> readFromGit()
    {
        const auto listing = gitWorkTreeOf(m_git.top)
                                 ? m_git.run({"ls-files", "-z", "-t", "--cached", "--others", "--directory"})
                                 : Error();
        std::set<std::string> folders;
        for (const std::string_view line : split(listing ? std::string_view(*listing) : "", {"\0", 1})) {
            const std::string_view path = line.substr(2);
            if (path.ends_with('/'))
                folders.emplace(path.substr(0, path.size() - 1));
            else
                add(std::string(path), !line.starts_with('?'));
        }
        return folders;
    }

    /// What is first said of a file stands.
    void add(const std::string& path, bool isTracked)
    {
        const bool isSensitive =
            m_policy.fileBan("sensitive_files", path.starts_with(m_git.prefix) ? fromRoot(path) : path) != nullptr;
        if (!isSensitive && !isNamedWith(path, "env envrc flaskenv vars tfvars npmrc local secrets credentials"))
            return;
        if (!isSensitive && isNamedWith(path, "example sample template dist tmpl tpl"))
            m_files.emplace(path, true);
        else if (isTracked && isSensitive)
            m_files.emplace(path, !m_encrypted.whyEncrypted(m_git.top / path));
        else if (isTracked)
            m_ordinary.insert(path);
        else if (!m_ordinary.contains(path))
            m_files.emplace(path, false);
    }

    std::string fromRoot(const std::string& path) const
    {
        return (m_git.top / path).lexically_relative(m_git.top / m_git.prefix);
    }

    std::string textOf(const std::string& path) const
    {
        auto text = readFile(m_git.top / path, largestSettings);
        return text ? std::move(*text) : "";
    }

    const Policy& m_policy;
    GitTree m_git;
    EncryptedFiles m_encrypted;
    /// Whether each is a template, or in git for all to read.
    std::map<std::string, bool> m_files;
    /// Tracked sources that only have such a name, as `env.js` has.
    std::set<std::string> m_ordinary;
};

Error repeatIn(std::string_view where, const Detection& found)
{
    return {concat(where, " holds ", withArticle(found.label),
                   ". Take it out or, if it is made up, waive `secret-in-file` for ", quote(found.fingerprint))};
}

} // namespace

Result<Done> checkLocalSecretsStay(const Verdict& job, const std::filesystem::path& root,
                                   const std::filesystem::path& files)
{
    std::set<std::string_view> leaving;
    for (const ListedFile& file : job.files) {
        if (!file.withheld && !leavesRoot(file.path))
            leaving.insert(file.path);
    }
    const std::vector<FoundSecret> secrets = SettingsFiles(*job.policy, root, leaving).secrets();
    std::vector<const FoundSecret*> sought;
    for (const FoundSecret& secret : secrets) {
        if (!job.policy->waiver("secret-in-file", job.path, secret.fingerprint))
            sought.push_back(&secret);
    }
    if (sought.empty())
        return Done{};

    const Scanner scanner = job.policy->scanner().seeking(std::make_shared<const SoughtSecrets>(sought));
    const auto firstRepeat = [&](const std::vector<Detection>& detections) -> std::optional<Detection> {
        const auto found = std::ranges::find_if(detections, [&](const Detection& one) {
            return one.rule == RuleId("secret-in-file") && !job.policy->waiver(one.rule, job.path, one.fingerprint);
        });
        return found == detections.end() ? std::nullopt : std::optional(*found);
    };
    if (const auto found = firstRepeat(scanner.scanText(job.source->text())))
        return repeatIn("The card", *found);
    for (const std::string_view path : leaving) {
        const std::string name(path);
        if (const auto found = firstRepeat(scanner.scanText(name)))
            return repeatIn("The name of " + quote(maskedName(name, scanner)), *found);
        const ScanResult scan = scanner.scanFile(files / name, name);
        if (const auto found = firstRepeat(readPartOf(scan).detections))
            return repeatIn(quote(found->place.pathAndLine()), *found);
    }
    return Done{};
}

} // namespace jobgate
