// Where a scratch index's files leave it: for a commit, or for a test.

#include "base/paths.h"
#include "base/text.h"
#include "evidence/diff/scratch_index.h"
#include "git/git.h"
#include "git/new_repository.h"
#include "system/files.h"
#include "system/parallel.h"

namespace jobgate {

namespace fs = std::filesystem;

namespace {

/// The paths of each work tree, from its own top and as git reads a list. The repository's own are under "".
std::map<std::string, std::string> namesByWorkTree(const std::vector<IndexEntry>& entries,
                                                   const std::vector<std::string>& submodules)
{
    std::map<std::string, std::string> names;
    for (const IndexEntry& entry : entries) {
        std::string_view top;
        for (const std::string& submodule : submodules) {
            if (submodule.size() > top.size() && entry.path != submodule && isWithin(entry.path, submodule))
                top = submodule;
        }
        names[std::string(top)].append(entry.path.substr(top.empty() ? 0 : top.size() + 1)).push_back('\0');
    }
    return names;
}

/// The user's own repository does the checking out, since it has their filters, such as Git LFS's.
Result<std::string> checkOut(const GitTree& git, const fs::path& folder, std::string_view names,
                             const Environment& variables)
{
    return git.run({concat("--work-tree=", folder.native()), "checkout-index", "--index", "--force", "-z", "--stdin"},
                   names, variables);
}

/// A submodule has filters and keys of its own, and no attribute from above holds in it.
Result<std::string> checkOutSubmodule(const GitTree& submodule, const std::string& tree, const fs::path& folder,
                                      std::string_view names, Environment variables)
{
    const Scratch scratch;
    const auto index = scratch.pathOf("index");
    if (!index)
        return index.error();
    if (std::error_code error; !fs::create_directories(folder, error) && error)
        return Error{causeOf(error)};
    variables.insert_or_assign("GIT_INDEX_FILE", *index);
    const auto read = submodule.run({"read-tree", tree}, {}, variables);
    return read ? checkOut(submodule, folder, names, variables) : read;
}

} // namespace

Result<std::string> ScratchIndex::storeTree() const
{
    // What the repository has already is borrowed, and so not local.
    const auto pack = tree()
                          ? run({"pack-objects", "--quiet", "--revs", "--local", "--stdout", "--no-use-bitmap-index"},
                                concat(*tree(), "\n^", commit(), "^{tree}\n"))
                          : tree();
    const auto stored = pack ? git().run({"unpack-objects", "-q"}, *pack) : pack;
    return stored ? tree() : stored;
}

Result<Done> ScratchIndex::checkOutInto(const fs::path& folder, const IsLeftOut& isLeftOut) const
{
    const fs::path own = folder / ".git";
    auto made = makeEmptyRepository(folder, commit().size());
    for (const char* name : {"shallow", "refs/heads/main"})
        made = made ? writeNewFile(own / name, commit() + "\n") : made;
    if (made = made ? copyFileTo(own / "index") : made; !made)
        return made;
    if (!tree())
        return tree().error();

    Environment there = variables();
    there.insert_or_assign("GIT_INDEX_FILE", own / "index");
    std::string wanted = concat("--shallow ", commit(), "\n", commit(), "\n", *tree(), "\n");
    if (!listing())
        return listing().error();
    std::vector<IndexEntry> leftOut = indexEntriesIn(*listing());
    const std::map<std::string, std::string> names = namesByWorkTree(leftOut, openedSubmodules());
    std::erase_if(leftOut,
                  [&](const IndexEntry& entry) { return !entry.mode.starts_with("100") || !isLeftOut(entry.path); });
    for (const IndexEntry& entry : leftOut)
        wanted += concat("^", entry.id, "\n");
    const auto checkOutAll = [&] {
        Result<std::string> done = std::string();
        for (auto part = names.begin(); done && part != names.end(); ++part) {
            const auto& [top, files] = *part;
            done = top.empty() ? checkOut(git(), folder, files, there)
                               : checkOutSubmodule(GitTree(git().top / top), concat(*tree(), ":", top), folder / top,
                                                   files, there);
        }
        return done;
    };
    std::array<Result<std::string>, 2> steps{Error(), Error()};
    parallelFor(steps.size(), 1, [&](std::size_t i) {
        steps.at(i) = i == 0 ? checkOutAll()
                             : git().run({"-c", "core.fsync=none", "pack-objects", "--quiet", "--revs", "--window=0",
                                          "--compression=1", "--no-use-bitmap-index", own / "objects/pack/pack"},
                                         wanted, variables());
    });
    for (const IndexEntry& entry : leftOut) {
        if (std::error_code error; !fs::remove(folder / entry.path, error) && error)
            return Error{causeOf(error)};
    }
    const auto* failed = std::ranges::find_if(steps, std::logical_not());
    return failed == steps.end() ? Result<Done>(Done{}) : failed->error();
}

} // namespace jobgate
