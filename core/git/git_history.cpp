#include "git/git_history.h"

#include "base/lines.h"
#include "git/git.h"
#include "system/files.h"
#include "system/folder_listing.h"

#include <set>

namespace jobgate {

Result<std::vector<GitBranch>> listBranches(const GitTree& git)
{
    const auto listing = git.run(
        {"for-each-ref", "--format=%(objectname) %(refname) %(if)%(HEAD)%(then)*%(else)-%(end) %(symref:lstrip=3)",
         "refs/heads", "refs/remotes"});
    if (!listing)
        return listing.error();
    std::set<std::string_view> mainNames{"main", "master", "trunk", "develop"};
    std::vector<GitBranch> branches;
    for (const std::string_view line : split(*listing, "\n")) {
        const std::vector<std::string_view> words = split(line, " ");
        const bool isRemote = words.at(1).starts_with("refs/remotes/");
        if (words.size() > 3)
            mainNames.insert(words[3]);
        else
            branches.push_back({std::string(words[1].substr(words[1].find('/', 5) + 1)), std::string(words[0]),
                                isRemote, false, words.at(2) == "*"});
    }
    for (GitBranch& branch : branches)
        branch.isMain =
            mainNames.contains(std::string_view(branch.name).substr(branch.isRemote ? branch.name.find('/') + 1 : 0));
    return branches;
}

std::vector<std::filesystem::path> placesOfBranches(const std::filesystem::path& top)
{
    const std::filesystem::path common = commonGitFolderOf(top);
    return {gitFolderOf(top) / "HEAD", common / "packed-refs", common / "reftable", common / "refs"};
}

bool isCutShort(const GitTree& git, const std::vector<std::string>& commits)
{
    constexpr std::size_t longestList = std::size_t{64} << 20;
    const auto listed = readFile(commonGitFolderOf(git.top) / "shallow", longestList);
    if (!listed)
        return false;
    const std::set<std::string_view> wanted(commits.begin(), commits.end());
    return std::ranges::any_of(split(*listed, "\n"), [&](std::string_view end) {
        // Git lists a first commit too, if the depth just reached it.
        const auto text = wanted.contains(end) ? git.run({"cat-file", "commit", std::string(end)}) : Error();
        return text && text->find("\nparent ") == text->find('\n');
    });
}

bool isPartialClone(const std::filesystem::path& top)
{
    std::error_code error;
    return std::ranges::any_of(listFolder(commonGitFolderOf(top) / "objects/pack", error),
                               [](const FolderEntry& entry) { return entry.name.ends_with(".promisor"); });
}

Result<CommitGraph> CommitGraph::read(const GitTree& git, const std::vector<std::string>& revisions)
{
    const bool hasEnd = std::ranges::any_of(revisions, [](const std::string& one) { return one.starts_with('^'); });
    const auto listing =
        git.run({"rev-list", "--date-order", hasEnd ? "--max-count=-1" : concat("--max-count=", mostCommits),
                 "--encoding=UTF-8", "--format=%P%n%B%x00", "--stdin"},
                joined(revisions, "\n") + "\n");
    if (!listing)
        return listing.error();
    CommitGraph graph;
    std::vector<std::string_view> parents;
    for (std::string_view record : split(*listing, {"\0", 1})) {
        // Git puts `commit HASH` before each.
        if (takePiece(record, " \n").empty())
            continue;
        const std::string hash(trimmed(takeLine(record, LineEnds::FeedOnly).text));
        parents.push_back(takeLine(record, LineEnds::FeedOnly).text);
        graph.m_indexByHash.emplace(hash, graph.m_commits.size());
        graph.m_commits.push_back({hash, std::string(record)});
    }
    for (std::size_t i = 0; i < parents.size(); ++i) {
        for (const std::string_view parent : split(parents[i], " ")) {
            const auto found = graph.m_indexByHash.find(parent);
            graph.m_commits[i].parents.push_back({std::string(parent), found == graph.m_indexByHash.end()
                                                                           ? std::nullopt
                                                                           : std::optional(found->second)});
        }
    }
    return graph;
}

std::vector<bool> CommitGraph::historyOf(std::string_view hash) const
{
    std::vector<bool> reached(m_commits.size());
    const auto tip = m_indexByHash.find(hash);
    if (tip == m_indexByHash.end())
        return reached;
    reached[tip->second] = true;
    for (std::size_t i = tip->second; i < m_commits.size(); ++i) {
        for (const Parent& parent : m_commits[i].parents) {
            if (parent.index && reached[i])
                reached[*parent.index] = true;
        }
    }
    return reached;
}

Result<StringMap<StringMap<BlobChange>>> filesChangedBy(const GitTree& git, const std::vector<std::string>& commits,
                                                        const std::string& prefix)
{
    const auto listing = git.run({"diff-tree", "--stdin", "-r", "-z", "--raw", "--root", "--no-renames", "--no-abbrev",
                                  "--", prefix.empty() ? "." : prefix},
                                 commits.empty() ? "" : joined(commits, "\n") + "\n");
    if (!listing)
        return listing.error();
    const auto blob = [](std::string_view hash) {
        return std::string(hash.find_first_not_of('0') == std::string_view::npos ? "" : hash);
    };
    StringMap<StringMap<BlobChange>> changes;
    std::string commit;
    // A commit's hash is followed by `:MODE MODE BLOB BLOB STATUS` and a path for each of its files.
    for (std::string_view rest = *listing, item; !(item = takePiece(rest, {"\0", 1})).empty();) {
        if (!item.starts_with(':')) {
            commit = item;
            continue;
        }
        const std::vector<std::string_view> words = split(item, " ");
        changes[commit].emplace(takePiece(rest, {"\0", 1}), BlobChange{blob(words.at(2)), blob(words.at(3))});
    }
    return changes;
}

} // namespace jobgate
