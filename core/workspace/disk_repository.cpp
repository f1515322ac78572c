#include "workspace/disk_repository.h"

#include "base/git.h"
#include "base/paths.h"
#include "document/document.h"
#include "scan/secret_in_name.h"

namespace jobgate {
namespace {

namespace fs = std::filesystem;

struct Resolution {
    /// Absolute: the path after each link, the last being the real one.
    std::vector<std::string> steps;
    fs::file_type type = fs::file_type::directory;
};

fs::file_type typeAt(const std::string& path, bool isOnTheWay, OnceMap<fs::file_type>& folderTypes)
{
    const auto look = [&] {
        std::error_code error;
        return fs::symlink_status(path, error).type();
    };
    return isOnTheWay ? folderTypes.get(path, look) : look();
}

/// Follows links as the system does, but keeps every name on the way, and goes on past what does not exist.
Resolution resolve(std::string folder, std::string rest, OnceMap<fs::file_type>& folderTypes)
{
    constexpr std::size_t mostLinks = 40;
    Resolution result;
    std::size_t missingDepth = 0;
    for (std::size_t at = 0; at <= rest.size();) {
        const std::size_t end = std::min(rest.find('/', at), rest.size());
        const std::string name = rest.substr(at, end - at);
        at = end + 1;
        if (name.empty() || name == ".")
            continue;
        if (name == "..") {
            folder.resize(parentPath(folder).size());
            missingDepth -= missingDepth > 0 ? 1 : 0;
            result.type = missingDepth > 0 ? fs::file_type::not_found : fs::file_type::directory;
            continue;
        }
        folder.append(folder == "/" ? "" : "/").append(name);
        std::error_code error;
        result.type = missingDepth > 0 ? fs::file_type::not_found : typeAt(folder, end < rest.size(), folderTypes);
        missingDepth += result.type == fs::file_type::not_found || result.type == fs::file_type::none ? 1 : 0;
        if (result.type != fs::file_type::symlink || result.steps.size() == mostLinks)
            continue;
        rest = fs::read_symlink(folder, error).string() + rest.substr(end);
        folder.resize(rest.starts_with('/') ? 1 : parentPath(folder).size());
        at = 0;
        result.steps.push_back(normalPath(concat(folder, "/", rest)));
    }
    result.steps.push_back(std::move(folder));
    return result;
}

FileFacts::Kind kindOf(fs::file_type type)
{
    if (type == fs::file_type::regular)
        return FileFacts::Kind::File;
    if (type == fs::file_type::directory)
        return FileFacts::Kind::Folder;
    return type == fs::file_type::not_found ? FileFacts::Kind::Missing : FileFacts::Kind::Special;
}

Result<std::vector<std::string>> listTracked(const std::string& root)
{
    const auto listing = runGit(root, {"ls-files", "-z"});
    if (!listing)
        return listing.error();
    const std::vector<std::string_view> paths = split(*listing, {"\0", 1});
    std::vector<std::string> tracked(paths.begin(), paths.end());
    std::ranges::sort(tracked);
    return tracked;
}

} // namespace

std::string DiskRepository::absolute(std::string_view path) const
{
    return path.starts_with('/') ? std::string(path) : childPath(m_root, path);
}

std::string DiskRepository::shown(const std::string& absolutePath) const
{
    if (absolutePath == m_root)
        return ".";
    return isWithin(absolutePath, m_root) ? absolutePath.substr(m_root == "/" ? 1 : m_root.size() + 1) : absolutePath;
}

const FileFacts& DiskRepository::facts(std::string_view path) const
{
    return m_facts.get(path, [&] { return look(path); });
}

FileFacts DiskRepository::look(std::string_view path) const
{
    FileFacts facts{.path = normalPath(path), .outsideRoot = true};
    if (isAnchored(facts.path) && !facts.path.starts_with('/'))
        return facts;
    std::string written(trimmed(path));
    std::ranges::replace(written, '\\', '/');
    const Resolution resolution =
        resolve(facts.path.starts_with('/') ? "/" : m_root, std::move(written), m_folderTypes);
    const std::string& real = resolution.steps.back();
    facts.kind = kindOf(resolution.type);
    facts.outsideRoot = !isWithin(real, m_root);
    if (std::error_code error; facts.kind == FileFacts::Kind::File)
        facts.size = fs::file_size(real, error);
    if (leavesRoot(facts.path)) {
        // How this machine's own links outside the root run must not change a verdict.
        if (facts.outsideRoot)
            return facts;
        const std::string inside = shown(normalPath(absolute(facts.path)));
        facts.path = inside.starts_with('/') ? shown(real) : inside;
    }
    for (const std::string& step : resolution.steps) {
        if (std::string link = shown(step); link != facts.realPath())
            facts.links.push_back(std::move(link));
    }
    return facts;
}

const Result<FileScan, FileError>& DiskRepository::scan(const FileFacts& file, const Policy& policy) const
{
    const std::string& path = file.realPath();
    const auto scanFile = [&] { return policy.scanner().scanFile(absolute(path), path, {}, m_cancelled); };
    if (policy.secretPatterns().empty())
        return m_scans.get(path, scanFile);
    return m_scans.get(concat(path, std::string_view("\0", 1), joined(policy.secretPatterns(), "\n")), scanFile);
}

std::optional<Error> DiskRepository::whyNotTracked(const std::string& path) const
{
    if (m_cited)
        return m_cited->find(path) ? std::nullopt : std::optional(Error{"is not in " + quote(m_cited->name())});
    std::call_once(m_listedTracked, [&] { m_tracked = listTracked(m_root); });
    if (!*m_tracked)
        return Error{"cannot be looked up: " + m_tracked->error().message};
    if (!std::ranges::binary_search(**m_tracked, path))
        return Error{"is not tracked by git"};
    return std::nullopt;
}

Result<SourcePtr> DiskRepository::trackedText(const std::string& path) const
{
    return m_texts.get(path, [&]() -> Result<SourcePtr> {
        if (auto fault = whyNotTracked(path))
            return std::move(*fault);
        auto source = m_cited ? decodeSource(path, m_cited->read(path, maxDocumentBytes)) : open(path);
        return source ? Result<SourcePtr>(std::move(*source)) : Error{"cannot be read as text"};
    });
}

Result<SourcePtr, Finding> DiskRepository::open(const std::string& path) const
{
    // Every report would repeat the name, which is the job's too.
    if (!secretsInName(path).empty())
        return Finding{"secret-in-card",
                       Place::ofFile(maskedName(path)),
                       "The file's name holds a secret",
                       {},
                       "Rename the file, and rotate the secret."};
    return decodeSource(path, readFile(absolute(path), maxDocumentBytes));
}

} // namespace jobgate
