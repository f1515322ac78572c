#include "evidence/starting_point.h"

namespace jobgate {
namespace {

/// Whether each file that differs in the work tree is just as the diff would leave it.
Result<bool> isTheDiffItself(const GitTree& git, const ScratchIndex& workTree, const Patch& uncommitted,
                             const Patch& patch)
{
    std::set<std::string> paths;
    for (const ChangedFile& file : uncommitted.files)
        paths.insert(file.path);
    const auto patched = ScratchIndex::of(git, workTree.commit());
    if (!patched)
        return patched.error();
    if (!(*patched)->apply(patch))
        return false;
    const auto expected = (*patched)->hashes(paths);
    const auto actual = expected ? workTree.hashes(paths) : expected;
    if (!actual)
        return actual.error();
    return *actual == *expected;
}

} // namespace

Result<StartingPoint> findStartingPoint(const EvidenceWorkspace& workspace, const std::string& base,
                                        const std::set<std::string>& listed, const Patch& patch)
{
    const GitTree& git = workspace.git();
    const auto committed = workspace.indexAt(base.empty() ? "HEAD" : base);
    const auto workTree = committed ? ScratchIndex::of(git, (*committed)->commit()) : committed.error();
    const auto changes = workTree ? (*workTree)->takeFromWorkTree(listed) : workTree.error();
    const auto uncommitted = changes ? readPatch(*changes, git, listed) : changes.error();
    if (!uncommitted)
        return uncommitted.error();
    if (uncommitted->files.empty())
        return StartingPoint{*committed};

    const std::string files = counted(uncommitted->distinctFiles(), "listed file");
    if (!base.empty())
        return StartingPoint{*committed, "",
                             concat("The work tree differs from the base in ", files, "; the packet leaves that out")};
    const auto same = isTheDiffItself(git, **workTree, *uncommitted, patch);
    if (!same)
        return same.error();
    if (*same)
        return StartingPoint{*committed, "", concat("The uncommitted changes to ", files, " are the diff itself")};
    if ((*workTree)->holds(patch) && !(*committed)->holds(patch)) {
        const auto others = (*workTree)->takeBack(patch);
        if (!others)
            return others.error();
        return StartingPoint{*workTree, *others,
                             "The work tree holds the diff already; the other uncommitted changes are in the packet"};
    }
    if (!(*workTree)->wouldApply(patch) && (*committed)->wouldApply(patch))
        return Error{concat("the diff clashes with uncommitted changes to ", files,
                            "; commit or stash them, or give `--base HEAD` to leave them out")};
    return StartingPoint{*workTree, *changes,
                         concat("The uncommitted changes to ", files, " are in the packet, and come before the diff")};
}

} // namespace jobgate
