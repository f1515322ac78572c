// Taking a submodule's files into a scratch index, in place of the commit that stands for them.

#include "base/text.h"
#include "evidence/diff/scratch_index.h"
#include "git/git.h"

namespace jobgate {

namespace fs = std::filesystem;

Result<Done> ScratchIndex::openSubmodule(const fs::path& folder, const std::string& commit)
{
    const std::string name = folder.lexically_relative(git().top);
    const auto objects = gitWorkTreeOf(folder) == folder ? GitTree(folder).objectFolder() : Error();
    if (objects) {
        m_state.objectFolders.push_back(*objects);
        m_state.objects = std::make_shared<GitObjects>(git().top, m_state.variables());
    }
    if (!objects || !run({"update-index", "--force-remove", "--", name}) ||
        !run({"read-tree", concat("--prefix=", name, "/"), commit}))
        return Error{
            concat("the submodule ", quote(name), " is not checked out, or lacks commit ", commit.substr(0, 12))};
    if (!tree())
        return tree().error();
    m_state.tree = *tree();
    m_state.submodules.push_back(name);
    return Done{};
}

Result<IndexPtr> ScratchIndex::withSubmodulesOf(const std::set<std::string>& paths) const
{
    const auto real = realPaths(paths);
    if (!real)
        return real.error();
    for (const auto& [name, path] : *real) {
        const auto entry = nearest(git().prefix + path);
        if (!entry)
            return entry.error();
        if (entry->kind != TreeEntry::Kind::Submodule)
            continue;
        const auto other = copy();
        const auto opened = other ? (*other)->openSubmodule(git().top / entry->path, entry->id) : other.error();
        // It may have links and submodules of its own.
        return opened ? (*other)->withSubmodulesOf(paths) : opened.error();
    }
    return shared_from_this();
}

IndexPtr ScratchIndex::withCheckedOutSubmodules() const
{
    for (const IndexEntry& entry : indexEntriesIn(listing() ? std::string_view(*listing()) : "")) {
        if (entry.mode != "160000")
            continue;
        const fs::path folder = git().top / entry.path;
        const auto other = gitWorkTreeOf(folder) == folder ? copy() : Error();
        if (other && (*other)->openSubmodule(folder, std::string(entry.id)))
            return (*other)->withCheckedOutSubmodules();
    }
    return shared_from_this();
}

} // namespace jobgate
