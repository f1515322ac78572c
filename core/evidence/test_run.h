#pragma once

#include "evidence/diff/scratch_index.h"
#include "evidence/logs/live_lines.h"
#include "system/parallel.h"

namespace jobgate {

inline constexpr std::size_t maxTestOutputBytes = std::size_t{128} << 20;

struct RunOptions {
    std::chrono::seconds timeLimit = std::chrono::minutes(10);
    /// Gets the output as it comes, masked and printable, on the thread that runs the test.
    LiveLines::Show show = {};
};

struct TestRun {
    int exitStatus = 0;
    /// Why Jobgate stopped it, such as "it ran past the limit of 600 s"; empty if it ended by itself.
    std::string stopped;
    /// Plain, and not masked.
    std::string output;
};

struct TestSetUp {
    /// The files to test: a commit, with the diffs applied.
    IndexPtr files;
    /// Listed files that git does not have, and that are copied from the work tree.
    std::vector<std::string> copied;
    std::vector<std::string> command;
    Scanner scanner;
};

/// Runs a command at the root of a temporary worktree, which is gone on return. Fails if cancelled.
Result<TestRun> runInWorktree(const TestSetUp& setUp, const RunOptions& options, const Progress& progress);

} // namespace jobgate
