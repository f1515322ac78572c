#include "evidence/testing/test_run.h"

#include "base/paths.h"
#include "base/text.h"
#include "commands/test_command.h"
#include "evidence/logs/plain_output.h"
#include "evidence/testing/checkout_watch.h"
#include "evidence/testing/kept_files.h"
#include "evidence/testing/plan_settings.h"
#include "evidence/testing/test_network.h"
#include "gates/files/changeable.h"
#include "git/git.h"
#include "git/git_history.h"
#include "policy/shown.h"
#include "sandbox/installation.h"
#include "sandbox/toolchains.h"
#include "system/files.h"
#include "system/folder_listing.h"
#include "system/links.h"
#include "system/scratch.h"

#include <future>
#include <ranges>

namespace jobgate {
namespace {

namespace fs = std::filesystem;

Result<Done> copyListedFiles(const TestSetUp& setUp, const fs::path& tree)
{
    const GitTree& git = setUp.files->git();
    for (const std::string& path : setUp.copied) {
        const fs::path copy = tree / git.prefix / path;
        // A link that the commit has in its place, or on the way, may lead anywhere.
        if (!isBelowRoot(path) || existsOrDangles(copy) || !isWithin(resolveLinks("/", copy).real, tree.native()))
            continue;
        std::error_code error;
        fs::create_directories(copy.parent_path(), error);
        if (!copy_file(git.top / git.prefix / path, copy, error))
            return Error{concat("cannot copy ", quote(path), ": ", causeOf(error))};
    }
    return Done{};
}

/// Jobgate fetches nothing, and a test has every tracked file.
Result<Done> checkFilesAreFetched(const GitTree& git, const std::string& commit)
{
    if (!isPartialClone(git.top))
        return Done{};
    const auto missing = git.run({"rev-list", "--objects", "--no-walk", "--quiet", "--missing=print", commit, "--"});
    if (missing && !missing->starts_with('?'))
        return Done{};
    return Error{
        "this partial clone lacks files that the test needs; fetch them with `git fetch --refetch --no-filter`"};
}

Result<fs::path> makeTestTree(const TestSetUp& setUp, const Scratch& scratch, KeptFiles& kept, const Progress& progress)
{
    const auto fetched = checkFilesAreFetched(setUp.files->git(), setUp.files->commit());
    const auto path = fetched ? scratch.pathOf("tree") : fetched.error();
    if (!path)
        return path.error();
    const fs::path tree = fs::weakly_canonical(*path);
    const IndexPtr files = setUp.files->withCheckedOutSubmodules();
    auto filled = files->checkOutInto(tree, [&](std::string_view name) { return kept.leavesOut(name); });
    if (filled)
        filled = kept.encryptAgain(*files, tree);
    if (filled)
        filled = kept.takeOutByContent(tree, setUp.changed, progress);
    if (filled)
        filled = copyListedFiles(setUp, tree);
    if (progress.cancelled)
        return Error{"the run was cancelled"};
    if (!filled)
        return Error{concat("cannot copy the files to test into ", printable(tree.parent_path().parent_path().native()),
                            ": ", filled.error().message)};
    return tree;
}

Result<ProcessResult> runUnconfined(const TestSetUp& setUp, const fs::path& tree, const Supervision& supervision)
{
    Launch launch{setUp.command, tree / setUp.files->git().prefix / setUp.folder, environmentOutsideGit()};
    addPlansVariables(launch.environment, setUp.card);
    CheckoutWatch watch;
    const auto started = watch.start(setUp.files->git(), tree, setUp.changed);
    auto result = started ? runProcess(std::move(launch), supervision) : started.error();
    const auto untouched = result ? watch.checkNoneWasRead() : result.error();
    return untouched ? result : untouched.error();
}

Result<ProcessResult> runConfined(const TestSetUp& setUp, const fs::path& tree,
                                  const Result<std::vector<std::string>>& dependencies, const Supervision& supervision,
                                  TestRun& run)
{
    const GitTree& checkout = setUp.files->git();
    const Policy& policy = *setUp.job.policy;
    if (!dependencies)
        return dependencies.error();
    run.dependencies = *dependencies;
    Sandbox sandbox = sandboxWithToolchains(tree, {checkout, setUp.job, run.dependencies, setUp.folder});
    if (const auto shown = checkProgramIsShown(setUp.command, sandbox, policy); !shown)
        return shown.error();
    sandbox.allowsNesting = true;
    TestNetwork network(hostsForTest(setUp.card, setUp.job));
    network.addVariables(sandbox.environment);
    addPlansVariables(sandbox.environment, setUp.card);
    sandbox.umask = plansUmask(setUp.card).value_or(sandbox.umask);

    SandboxedProcess test;
    if (const auto prepared = test.prepare(sandbox, setUp.command); !prepared)
        return Error{prepared.error().message};
    if (const auto opened = network.openFor(test); !opened)
        return opened.error();
    for (const PolicyEntry* entry : unacceptedToolchains(policy, Acceptance(checkout.top)))
        supervision.onOutput(concat("jobgate: the test cannot read ", quotedValue(*entry, policy),
                                    " until you accept that with `jobgate trust`\n"));
    ProcessResult result = test.run(supervision);
    run.connections = network.close();
    if (result.exitStatus != 0 && !sandbox.emptied.empty())
        supervision.onOutput(
            concat("\njobgate: among its dependencies, the test had ", someOf(std::views::values(sandbox.emptied)),
                   " empty. An exception for `sensitive-file` gives it such a file, which may then leave\n"));
    return result;
}

Result<Done> checkProgramIsThere(const std::vector<std::string>& command, const Verdict& job,
                                 const ProjectView& project)
{
    const Sandbox sandbox = outlineOfSandbox(project);
    if (auto shown = checkProgramIsShown(command, sandbox, *job.policy); !shown || command.empty())
        return shown;
    const std::string& name = command.front();
    const std::string path = normalPath((fs::path(project.folder) / name).native());
    Environment planned;
    addPlansVariables(planned, *job.card);
    // The agent may be about to write a script.
    const bool mayBeThere =
        contains(name, "/")
            ? existsOrDangles(project.checkout.top / project.checkout.prefix / path) || !whyNotChangeable(job, path)
            : planned.contains("PATH") || mayFindProgram(sandbox, name);
    if (mayBeThere)
        return Done{};
    return Error{
        concat("the test needs ", quote(name), ", which is not installed; install it, or mend the card's test")};
}

} // namespace

Result<Done> checkTestCanStart(const Verdict& job, const GitTree& checkout, const Repository& repository)
{
    const std::vector<std::string> command = testCommandOf(*job.card);
    if (const auto fetched = command.empty() ? Done{} : checkFilesAreFetched(checkout, "HEAD"); !fetched)
        return fetched;
    const ProjectView bare{checkout, job, {}, folderForTest(command, *job.card, repository)};
    if (checkProgramIsThere(command, job, bare))
        return Done{};
    // The project may have a program of that name itself. Finding out takes a walk through the checkout.
    const auto dependencies = findDependencies(checkout);
    return dependencies ? checkProgramIsThere(command, job, {checkout, job, *dependencies, bare.folder})
                        : dependencies.error();
}

Result<TestRun> runTest(const TestSetUp& setUp, const TestOptions& options, const Progress& progress)
{
    const Error cancelled{"the run was cancelled"};
    auto dependencies = std::async(
        [&] { return options.isUnconfined ? std::vector<std::string>() : findDependencies(setUp.files->git()); });
    const Scratch scratch;
    KeptFiles kept(setUp.files->git(), setUp.job,
                   !options.isUnconfined && !hostsForTest(setUp.card, setUp.job).empty());
    const auto tree = progress.cancelled ? cancelled : makeTestTree(setUp, scratch, kept, progress);
    if (!tree)
        return tree.error();

    TestRun run;
    LiveLines live(setUp.scanner, options.show);
    const auto keep = [&](std::string_view bytes) {
        run.output += bytes;
        if (options.show)
            live.add(bytes);
        return run.output.size() <= maxTestOutputBytes;
    };
    if (!kept.leftOut().empty())
        keep(concat("jobgate: the test can reach the plan's hosts, so it does not have ", someOf(kept.leftOut()),
                    ", which may not leave. An exception gives a file back: for `sensitive-file` or `internal-file` "
                    "with its path, or for what `jobgate scan` finds in it\n"));
    const Supervision supervision{.onOutput = keep, .timeLimit = options.timeLimit, .cancelled = &progress.cancelled};
    const auto result = options.isUnconfined ? runUnconfined(setUp, *tree, supervision)
                                             : runConfined(setUp, *tree, dependencies.get(), supervision, run);
    if (result && result->exitStatus != 0 && !kept.encrypted().empty())
        keep(concat("\njobgate: the test had ", someOf(kept.encrypted()),
                    " encrypted. An exception for `encrypted-file` gives it the clear text, which may then leave\n"));
    live.finish();
    if (!result)
        return Error{safeText(result.error().message, setUp.scanner)};
    if (progress.cancelled)
        return cancelled;

    run.exitStatus = result->exitStatus;
    run.output = plainOutput(run.output);
    if (result->ending == ProcessResult::Ending::TimedOut)
        run.stopped = concat("it ran past the time limit of ", options.timeLimit.count(), " s");
    if (result->ending == ProcessResult::Ending::Stopped)
        run.stopped = concat("it wrote more than ", maxTestOutputBytes >> 20, " MiB");
    return run;
}

} // namespace jobgate
