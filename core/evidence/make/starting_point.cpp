#include "evidence/make/starting_point.h"

#include "evidence/diff/diff_text.h"
#include "git/git.h"

namespace jobgate {

namespace {

/// The files to which a diff brings all their content, and so shows nothing that the work tree had.
std::set<std::string> filesCreatedBy(const Patch& patch)
{
    std::set<std::string> created;
    forEachDiffRow(patch.forms.empty() ? "" : std::string_view(patch.forms.front()), [&](const DiffRow& row) {
        const bool startsEmpty = (row.kind == DiffRow::Kind::HunkHeader && row.text.starts_with("@@ -0,0 ")) ||
                                 (row.kind == DiffRow::Kind::FileHeader && row.text.starts_with("new file "));
        if (startsEmpty && row.files <= patch.files.size())
            created.insert(patch.files[row.files - 1].path);
    });
    return created;
}

struct WorkTreeFiles {
    /// Real paths.
    std::set<std::string> forGit;
    /// Listed names.
    std::set<std::string> outsideGit;
};

Result<WorkTreeFiles> sortWorkTreeFiles(const Repository& disk, const JobFiles& committed, const Patch& patch)
{
    const auto blobs = committed.index->blobs(committed.real());
    if (!blobs)
        return blobs.error();
    const std::set<std::string> changed = patch.paths();
    const std::set<std::string> created = filesCreatedBy(patch);
    WorkTreeFiles files;
    for (const auto& [name, real] : committed.realPaths) {
        const FileFacts& facts = disk.facts(name);
        const bool exists = facts.kind == FileFacts::Kind::File;
        // A link that is not committed leads elsewhere than git knows.
        const bool isWhereGitHasIt = !facts.outsideRoot && facts.realPath() == real;
        if (isWhereGitHasIt && (!exists || blobs->at(real) || !isKeptOutOfGit(*committed.index, real))) {
            // A file that the checkout leaves out has not been deleted.
            if (facts.kind != FileFacts::Kind::Absent)
                files.forGit.insert(real);
        } else if (exists && !created.contains(name) && !created.contains(real)) {
            if (changed.contains(name) || changed.contains(facts.realPath()))
                return Error{
                    concat("the diff changes ", quote(name),
                           ", which git ignores or does not have there. A packet "
                           "goes into git, so it cannot hold that file; track the file, or leave it out of the diff")};
            files.outsideGit.insert(name);
        }
    }
    return files;
}

/// Whether each file that differs in the work tree is just as the diff would leave it.
bool isTheDiffItself(const ScratchIndex& committed, const ScratchIndex& workTree, const Patch& uncommitted,
                     const Patch& patch)
{
    const auto patched = committed.with(patch);
    const auto expected = patched ? (*patched)->contents(uncommitted.paths()) : patched.error();
    const auto actual = expected ? workTree.contents(uncommitted.paths()) : expected;
    return actual && *actual == *expected;
}

Result<StartingPoint> withUncommitted(const JobFiles& committed, const IndexPtr& workTree, const Patch& patch,
                                      bool takesWorkTree)
{
    const auto changes = workTree->changes();
    const auto uncommitted = changes ? readPatch(*changes, workTree->git(), committed.changeable()) : changes.error();
    if (!uncommitted)
        return uncommitted.error();
    if (uncommitted->files.empty())
        return StartingPoint{committed};

    const std::string files = counted(uncommitted->distinctFiles(), "listed file");
    if (!takesWorkTree)
        return StartingPoint{committed, "",
                             concat("The work tree differs from the base in ", files, "; the packet leaves that out")};
    if (isTheDiffItself(*committed.index, *workTree, *uncommitted, patch))
        return StartingPoint{committed, "", concat("The uncommitted changes to ", files, " are the diff itself")};
    if (const auto before = workTree->without(patch); before && !committed.index->holds(patch)) {
        const auto others = (*before)->changes();
        if (!others)
            return others.error();
        return StartingPoint{{*before, committed.realPaths},
                             *others,
                             "The work tree holds the diff already; the other uncommitted changes are in the packet"};
    }
    if (!workTree->with(patch) && committed.index->with(patch))
        return Error{concat("the diff clashes with uncommitted changes to ", files,
                            "; commit or stash them, or give `--base HEAD` to leave them out")};
    return StartingPoint{{workTree, committed.realPaths},
                         *changes,
                         concat("The uncommitted changes to ", files, " are in the packet, and come before the diff")};
}

} // namespace

bool isKeptOutOfGit(const ScratchIndex& index, const std::string& path)
{
    const GitTree& git = index.git();
    const std::filesystem::path file = (git.top / git.prefix / path).lexically_normal();
    const GitTree owner(gitWorkTreeOf(file.parent_path()).value_or(git.top));
    if (owner.top != git.top &&
        std::ranges::count(index.openedSubmodules(), owner.top.lexically_relative(git.top).native()) == 0)
        return true;
    const auto ignored = owner.run(
        {"ls-files", "--others", "--ignored", "--exclude-standard", "--", file.lexically_relative(owner.top)});
    return !ignored || !ignored->empty();
}

Result<StartingPoint> findStartingPoint(const EvidenceWorkspace& workspace, const JobFiles& committed,
                                        const Patch& patch, bool takesWorkTree)
{
    auto files = sortWorkTreeFiles(workspace.repository(), committed, patch);
    const auto workTree = files ? committed.index->withWorkTreeFiles(files->forGit) : files.error();
    auto start = workTree ? withUncommitted(committed, *workTree, patch, takesWorkTree) : workTree.error();
    if (start)
        start->outsideGit = std::move(files->outsideGit);
    return start;
}

} // namespace jobgate
