#include "evidence/test_run.h"

#include "base/paths.h"
#include "base/text.h"
#include "evidence/logs/plain_output.h"
#include "git/git.h"
#include "system/files.h"
#include "system/folder_listing.h"
#include "system/scratch.h"

#include <mutex>

namespace jobgate {
namespace {

/// Git fails on meeting a worktree that another git is half-way through adding or removing.
std::mutex worktreeListMutex;

class Worktree {
public:
    explicit Worktree(const GitTree& git) : m_git(git) {}
    Q_DISABLE_COPY_MOVE(Worktree)

    ~Worktree()
    {
        // Git refuses a worktree that a test has damaged, but forgets one that is gone. Pruning would forget the
        // user's own as well.
        const std::lock_guard lock(worktreeListMutex);
        m_scratch.remove();
        if (!m_path.empty())
            std::ignore = m_git.run({"worktree", "remove", "--force", "--force", m_path});
    }

    Result<GitTree> checkOut(const std::string& commit)
    {
        const auto path = m_scratch.pathOf("jobgate-worktree");
        if (!path)
            return path.error();
        m_path = std::filesystem::weakly_canonical(*path);
        const std::lock_guard lock(worktreeListMutex);
        if (const auto added = m_git.run({"worktree", "add", "--quiet", "--detach", m_path, commit}); !added)
            return Error{"cannot make a worktree: " + added.error().message};
        return GitTree(m_path);
    }

private:
    const GitTree& m_git;
    Scratch m_scratch;
    std::filesystem::path m_path;
};

/// Makes a worktree of the index's commit hold the index's files, and stages them there.
Result<Done> checkOutChanges(const ScratchIndex& files, const GitTree& tree)
{
    const auto listing = files.run({"diff-index", "--cached", "--name-status", "-z", files.commit(), "--"});
    if (!listing)
        return listing.error();
    std::string written;
    std::string staged;
    const std::vector<std::string_view> words = split(*listing, {"\0", 1});
    for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
        const std::string_view path = words[i + 1];
        const auto holdsIt = [&](const std::string& submodule) { return isWithin(path, submodule); };
        if (std::ranges::none_of(files.openedSubmodules(), holdsIt))
            staged.append(path).push_back('\0');
        if (std::error_code error; words[i] == "D")
            std::filesystem::remove(tree.top / path, error);
        else
            written.append(path).push_back('\0');
    }
    auto done =
        files.run({"checkout-index", "--force", "-z", "--stdin", concat("--prefix=", tree.top.native(), "/")}, written);
    if (done)
        done = tree.run({"update-index", "--add", "--remove", "--replace", "-z", "--stdin"}, staged);
    return done ? Result<Done>(Done{}) : done.error();
}

Result<Done> copyListedFiles(const TestSetUp& setUp, const GitTree& tree)
{
    const GitTree& git = setUp.files->git();
    for (const std::string& path : setUp.copied) {
        const std::filesystem::path copy = tree.top / git.prefix / path;
        std::error_code error;
        std::filesystem::create_directories(copy.parent_path(), error);
        // A link that the commit has in its place may lead anywhere.
        if (isBelowRoot(path) && !existsOrDangles(copy) && !copy_file(git.top / git.prefix / path, copy, error))
            return Error{concat("cannot copy ", quote(path), ": ", causeOf(error))};
    }
    return Done{};
}

} // namespace

Result<TestRun> runInWorktree(const TestSetUp& setUp, const RunOptions& options, const Progress& progress)
{
    const GitTree& git = setUp.files->git();
    Worktree worktree(git);
    const auto tree = worktree.checkOut(setUp.files->commit());
    if (!tree)
        return tree.error();
    auto filled = checkOutChanges(*setUp.files, *tree);
    if (filled)
        filled = copyListedFiles(setUp, *tree);
    if (!filled)
        return Error{"cannot fill the worktree: " + filled.error().message};

    std::string output;
    LiveLines live(setUp.scanner, options.show);
    const auto keep = [&](std::string_view bytes) {
        output += bytes;
        if (options.show)
            live.add(bytes);
        return output.size() <= maxTestOutputBytes;
    };
    const auto result =
        progress.cancelled
            ? ProcessResult{ProcessResult::Ending::Cancelled}
            : runProcess({setUp.command, tree->top / git.prefix, environmentOutsideGit()},
                         {.onOutput = keep, .timeLimit = options.timeLimit, .cancelled = &progress.cancelled});
    live.finish();
    if (!result)
        return Error{safeText(result.error().message, setUp.scanner)};
    if (progress.cancelled)
        return Error{"the run was cancelled"};
    TestRun run{result->exitStatus, "", plainOutput(output)};
    if (result->ending == ProcessResult::Ending::TimedOut)
        run.stopped = concat("it ran past the time limit of ", options.timeLimit.count(), " s");
    if (result->ending == ProcessResult::Ending::Stopped)
        run.stopped = concat("it wrote more than ", maxTestOutputBytes >> 20, " MiB");
    return run;
}

} // namespace jobgate
