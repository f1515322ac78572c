#include "evidence/scratch_index.h"

#include "base/digest.h"
#include "base/replacing.h"
#include "base/text.h"
#include "evidence/hunk.h"

#include <charconv>

namespace jobgate {
namespace {

/// Quoted as in C, which lets a folder's name hold a line end.
std::string alternateLine(std::string_view printed)
{
    const std::string_view folder = printed.substr(0, printed.rfind('\n'));
    return concat("\"", withReplacements(folder, {{"\"", "\\\""}, {"\\", "\\\\"}, {"\n", "\\n"}}), "\"\n");
}

} // namespace

Result<std::shared_ptr<ScratchIndex>> ScratchIndex::of(const GitTree& git, const std::string& commit)
{
    auto index = std::make_shared<ScratchIndex>(git, commit);
    const auto objects = git.run({"rev-parse", "--path-format=absolute", "--git-path", "objects"});
    const auto alternates =
        objects ? index->m_scratch.write("objects/info/alternates", alternateLine(*objects)) : objects.error();
    if (!alternates)
        return alternates.error();
    index->m_variables = {{"GIT_INDEX_FILE", *index->m_scratch.pathOf("index")},
                          {"GIT_OBJECT_DIRECTORY", *index->m_scratch.pathOf("objects")}};
    if (const auto read = git.run({"read-tree", commit}, {}, index->m_variables); !read)
        return read.error();
    return index;
}

Result<Done> ScratchIndex::wouldApply(const Patch& patch) const
{
    return patch.apply(m_git, {"--cached", "--check"}, m_variables);
}

bool ScratchIndex::holds(const Patch& patch) const
{
    return static_cast<bool>(patch.apply(m_git, {"--cached", "--check", "--reverse"}, m_variables));
}

Result<std::vector<FileHash>> ScratchIndex::hashes(const std::set<std::string>& paths) const
{
    std::string names;
    for (const std::string& path : paths)
        names += concat(":0:", m_git.prefix, path, "\n");
    const auto answer = m_git.run({"cat-file", "--batch=%(objectsize)"}, names, m_variables);
    if (!answer)
        return answer.error();
    std::vector<FileHash> hashes;
    std::string_view rest = *answer;
    for (const std::string& path : paths) {
        const std::string_view header = takeLine(rest);
        hashes.push_back({path, ""});
        if (std::size_t size = 0; std::from_chars(header.begin(), header.end(), size).ec == std::errc()) {
            hashes.back().sha256 = sha256Of(rest.substr(0, size));
            rest.remove_prefix(std::min(size + 1, rest.size()));
        }
    }
    return hashes;
}

Result<Done> ScratchIndex::apply(const Patch& patch)
{
    return patch.apply(m_git, {"--cached"}, m_variables);
}

Result<std::string> ScratchIndex::takeFromWorkTree(const std::set<std::string>& paths)
{
    std::string names;
    for (const std::string& path : paths)
        names.append(m_git.prefix).append(path).push_back('\0');
    if (auto taken = m_git.run({"update-index", "--add", "--remove", "-z", "--stdin"}, names, m_variables); !taken)
        return taken;
    return changes();
}

Result<std::string> ScratchIndex::takeBack(const Patch& patch)
{
    const auto reverted = patch.apply(m_git, {"--cached", "--reverse"}, m_variables);
    return reverted ? changes() : reverted.error();
}

Result<std::string> ScratchIndex::changes() const
{
    return m_git.run({"diff-index", "--cached", "--patch", "--binary", m_commit, "--"}, {}, m_variables);
}

} // namespace jobgate
