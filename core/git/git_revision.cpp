#include "git/git_revision.h"

#include "base/paths.h"
#include "base/text.h"
#include "git/git.h"
#include "system/folder_listing.h"

#include <charconv>
#include <mutex>

namespace jobgate {

/// A `git cat-file` that starts when it is first needed.
class GitRevision::ObjectReader {
public:
    using Object = Result<std::string, FileError>;

    explicit ObjectReader(std::filesystem::path folder) : m_folder(std::move(folder)) {}

    std::vector<Object> read(const std::vector<std::string>& names, std::size_t limit)
    {
        const std::lock_guard lock(m_mutex);
        if (!m_started)
            m_started = m_git.start(gitLaunch(m_folder, {"cat-file", "--batch", "--follow-symlinks"}));
        const std::string request = joined(names, "\n") + "\n";
        m_unsent = request;
        std::vector<Object> objects;
        while (objects.size() < names.size())
            objects.push_back(next(limit));
        return objects;
    }

private:
    bool receiveMore()
    {
        m_received.erase(0, std::exchange(m_taken, 0));
        std::string ignored;
        if (!*m_started || !m_git.output)
            return false;
        m_git.exchange(m_unsent, m_received, ignored, std::chrono::seconds(1));
        return true;
    }

    std::string_view take(std::size_t most)
    {
        const std::string_view part = std::string_view(m_received).substr(m_taken, most);
        m_taken += part.size();
        return part;
    }

    /// An answer is `NAME missing`, or `[ID] KIND SIZE` and that many bytes.
    Object next(std::size_t limit)
    {
        const FileError stopped{FileError::Kind::Unreadable, "git could not read it"};
        while (m_received.find('\n', m_taken) == std::string::npos) {
            if (!receiveMore())
                return stopped;
        }
        const std::vector<std::string_view> header = split(take(m_received.find('\n', m_taken) + 1 - m_taken), " \n");
        std::size_t size = 0;
        if (std::from_chars(header.back().begin(), header.back().end(), size).ec != std::errc())
            return FileError{FileError::Kind::Missing, "git does not have it"};
        const bool isBlob = header.at(1) == "blob";
        std::string bytes;
        for (std::size_t left = size + 1; left > 0;) {
            const std::string_view part = take(left);
            left -= part.size();
            if (size <= limit)
                bytes += part;
            if (left > 0 && !receiveMore())
                return stopped;
        }
        if (!isBlob)
            return FileError{FileError::Kind::NotRegular, "it is a folder, or a link to nothing in the repository"};
        if (size > limit)
            return FileError{FileError::Kind::TooLarge, concat("it is larger than ", limit >> 20, " MiB")};
        bytes.pop_back();
        return bytes;
    }

    std::filesystem::path m_folder;
    std::mutex m_mutex;
    ChildProcess m_git;
    std::optional<Result<Done>> m_started;
    std::string_view m_unsent;
    std::string m_received;
    std::size_t m_taken = 0;
};

GitRevision::GitRevision() = default;
GitRevision::~GitRevision() = default;

Result<RevisionPtr> GitRevision::open(const std::filesystem::path& folder, const std::string& ref,
                                      const std::vector<std::string>& wanted)
{
    if (ref.empty() || ref.starts_with('-') || ref.starts_with('^'))
        return Error{concat(quote(ref), " is not a git ref; name a branch, a tag or a commit")};
    const auto top = gitWorkTreeOf(folder);
    if (!top)
        return Error{concat("cannot read ", quote(ref), ": ", printable(folder.string()), " is in no git repository")};
    const auto commit = commitNamed(folder, ref);
    if (!commit)
        return commit.error();

    std::shared_ptr<GitRevision> revision(new GitRevision);
    revision->m_folder = folder;
    revision->m_name = ref;
    revision->m_commit = *commit;
    revision->m_prefix = folder.lexically_relative(*top).generic_string();
    revision->m_objects = std::make_unique<ObjectReader>(folder);
    const auto listing = runGit(folder, {"ls-tree", "-r", "-z", revision->m_commit});
    if (!listing)
        return listing.error();
    // Each line is `MODE KIND ID`, a tab, and the path.
    for (const std::string_view line : split(*listing, {"\0", 1})) {
        const std::size_t tab = line.find('\t');
        const std::size_t id = line.rfind(' ', tab) + 1;
        File file{std::string(line.substr(tab + 1)), std::string(line.substr(id, tab - id)), line.starts_with("120")};
        if (const auto added = line.starts_with("160") ? revision->addSubmodule(file, wanted) : Done{}; !added)
            return added.error();
        revision->m_files.push_back(std::move(file));
    }
    if (!std::ranges::is_sorted(revision->m_files, {}, &File::path))
        std::ranges::sort(revision->m_files, {}, &File::path);
    return RevisionPtr(std::move(revision));
}

Result<Done> GitRevision::addSubmodule(const File& link, const std::vector<std::string>& wanted)
{
    std::vector<std::string> inside;
    for (const std::string& path : wanted) {
        if (isWithin(link.path, path))
            inside.emplace_back(".");
        else if (isWithin(path, link.path))
            inside.push_back(path.substr(link.path.size() + 1));
    }
    const std::filesystem::path folder = m_folder / link.path;
    if (std::error_code error; inside.empty() || listFolder(folder, error).empty())
        return Done{};
    const auto submodule = gitWorkTreeOf(folder) == folder ? open(folder, link.object, inside) : Error();
    if (!submodule)
        return Error{concat(quote(m_name), " has a submodule at ", quote(link.path), ", whose commit ",
                            link.object.substr(0, 12), " is not here; fetch it in that submodule first")};
    for (const File& file : (*submodule)->files())
        m_files.push_back({childPath(link.path, file.path), file.object, file.isLink});
    m_submodules.emplace(link.path, *submodule);
    return Done{};
}

bool GitRevision::covers(const std::filesystem::path& top) const
{
    return gitWorkTreeOf(m_folder) == top ||
           std::ranges::any_of(m_submodules, [&](const auto& submodule) { return submodule.second->covers(top); });
}

const GitRevision::File* GitRevision::find(std::string_view path) const
{
    const auto found = std::ranges::lower_bound(m_files, path, std::less<>(), &File::path);
    return found != m_files.end() && found->path == path ? &*found : nullptr;
}

std::string GitRevision::objectName(const std::string& path) const
{
    if (const File* file = find(path); file && !file->isLink)
        return file->object;
    const std::string fromTop = normalPath(concat(m_prefix, "/", path));
    // Git reads one name a line, and stops at a path outside the repository. It has nothing under an empty name.
    return isOutsideRoot(fromTop) || containsAnyOf(fromTop, "\r\n") ? "" : concat(m_commit, ":", fromTop);
}

std::vector<Result<std::string, FileError>> GitRevision::read(const std::vector<std::string>& paths,
                                                              std::size_t limit) const
{
    std::vector<std::string> names(paths.size());
    std::ranges::transform(paths, names.begin(), [&](const std::string& path) { return objectName(path); });
    auto objects = names.empty() ? std::vector<ObjectReader::Object>() : m_objects->read(names, limit);
    for (const auto& [folder, submodule] : m_submodules) {
        for (std::size_t i = 0; i < paths.size(); ++i) {
            if (paths[i] != folder && isWithin(paths[i], folder))
                objects[i] = submodule->read(paths[i].substr(folder.size() + 1), limit);
        }
    }
    return objects;
}

Result<std::string, FileError> GitRevision::read(const std::string& path, std::size_t limit) const
{
    return std::move(read(std::vector{path}, limit).front());
}

Result<std::map<std::string, std::string>> GitRevision::changesInWorkTree() const
{
    // Unlike `diff`, this lists a file that was only touched, which is quicker to judge again than for git to compare.
    const auto listing = runGit(m_folder, {"diff-index", "--name-status", "-z", "--find-renames", "--relative",
                                           "--ignore-submodules", m_commit, "--"});
    if (!listing)
        return listing.error();
    std::map<std::string, std::string> changes;
    const std::vector<std::string_view> words = split(*listing, {"\0", 1});
    for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
        const char status = words[i].front();
        const std::string_view before = words[i + 1];
        i += status == 'R' ? 1 : 0;
        if (status != 'A')
            changes.emplace(before, status == 'D' ? "" : words.at(i + 1));
    }
    for (const auto& [folder, submodule] : m_submodules) {
        const auto inside = submodule->changesInWorkTree();
        if (!inside)
            return inside.error();
        for (const auto& [before, now] : *inside)
            changes.emplace(childPath(folder, before), now.empty() ? "" : childPath(folder, now));
    }
    return changes;
}

} // namespace jobgate
