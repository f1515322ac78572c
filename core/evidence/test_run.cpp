#include "evidence/test_run.h"

#include "base/text.h"
#include "evidence/scratch.h"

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

} // namespace

Result<TestRun> runInWorktree(const TestSetUp& setUp, const RunOptions& options, const Progress& progress)
{
    Worktree worktree(setUp.git);
    const auto tree = worktree.checkOut(setUp.commit);
    if (!tree)
        return tree.error();
    for (const Patch& patch : setUp.patches) {
        if (const auto applied = patch.apply(*tree, {"--index"}); !applied)
            return Error{"the diff does not apply in the worktree: " + applied.error().message};
    }

    std::string output;
    LiveLines live(setUp.scanner, options.show);
    const auto keep = [&](std::string_view bytes) {
        output += bytes;
        if (options.show)
            live.add(bytes);
        return output.size() <= maxTestOutputBytes;
    };
    const auto result = progress.cancelled ? ProcessResult{ProcessResult::Ending::Cancelled}
                                           : runProcess({.command = setUp.command,
                                                         .folder = tree->top / setUp.git.prefix,
                                                         .onOutput = keep,
                                                         .timeLimit = options.timeLimit,
                                                         .cancelled = &progress.cancelled});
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
