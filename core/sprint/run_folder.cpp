#include "sprint/run_folder.h"

#include "base/paths.h"
#include "base/text.h"
#include "runs/run_file.h"
#include "system/atomic_save.h"
#include "system/file_stamp.h"
#include "system/files.h"
#include "system/folder_listing.h"
#include "system/scratch.h"
#include "system/user_folders.h"
#include "workspace/root.h"

#include <nlohmann/json.hpp>

namespace jobgate {

// NOLINTBEGIN(misc-use-internal-linkage): the library finds these by their arguments' namespace
void to_json(nlohmann::json& json, const RunBudgets& budgets) // NOLINT(readability-identifier-naming)
{
    json = nlohmann::json::array({budgets.calls, budgets.seconds, budgets.tokens.value_or(-1)});
}

void from_json(const nlohmann::json& json, RunBudgets& budgets) // NOLINT(readability-identifier-naming)
{
    const int tokens = json.at(2);
    budgets = {json.at(0), json.at(1), tokens < 0 ? std::nullopt : std::optional(tokens)};
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RecordedRun, runner, agent, endpoint, model, hadToolchains, outcome, reason,
                                   madeUpValues)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SavedStart, commit, uncommitted, outsideGit)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunNote, card, cardDigest, record, start, answer)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunNotice, card, step, runner, endpoint, budgets, startedAt, agentStartedAt,
                                   agentEndedAt)
// NOLINTEND(misc-use-internal-linkage)

namespace {

namespace fs = std::filesystem;

/// CBOR, since a path or a diff need not be UTF-8.
constexpr std::string_view noteName = "note.cbor";
/// These lie beside the folder, which comes and goes while the card is claimed.
constexpr std::string_view lockSuffix = ".lock";
constexpr std::string_view noticeSuffix = ".notice";
constexpr std::string_view nextNoticeSuffix = ".next";
constexpr std::string_view stopSuffix = ".stop";

fs::path beside(const fs::path& folder, std::string_view suffix)
{
    return concat(folder.native(), suffix);
}

Result<fs::path> jobsFolder()
{
    const auto state = stateFolder();
    std::error_code error;
    return state ? Result<fs::path>(fs::weakly_canonical(*state / "jobs", error)) : state;
}

fs::path folderOfCard(const fs::path& jobs, const fs::path& card)
{
    std::error_code error;
    return jobs / digestOf(fs::weakly_canonical(card, error).native());
}

std::vector<fs::path> everythingInJobsFolder()
{
    std::vector<fs::path> paths;
    const auto jobs = jobsFolder();
    std::error_code error;
    for (const FolderEntry& entry : jobs ? listFolder(*jobs, error) : std::vector<FolderEntry>())
        paths.push_back(*jobs / entry.name);
    return paths;
}

template <typename T>
std::optional<T> readCbor(const fs::path& path)
try {
    const auto bytes = readFile(path, maxDiffBytes);
    return bytes ? std::optional(nlohmann::json::from_cbor(*bytes).get<T>()) : std::nullopt;
} catch (const nlohmann::json::exception&) {
    return std::nullopt;
}

std::string cborOf(const nlohmann::json& value)
{
    std::string bytes;
    nlohmann::json::to_cbor(value, bytes);
    return bytes;
}

struct flock wholeFileLock()
{
    struct flock lock{};
    lock.l_type = F_WRLCK;
    return lock;
}

/// Unlike `flock`, this kind of lock can be asked about without taking it.
bool isClaimed(const fs::path& folder)
{
    const Descriptor file(open(beside(folder, lockSuffix).c_str(), O_RDONLY | O_CLOEXEC));
    struct flock lock = wholeFileLock();
    return file && fcntl(file.number(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

void removeSignals(const fs::path& folder)
{
    std::error_code error;
    for (const std::string_view suffix : {noticeSuffix, nextNoticeSuffix, stopSuffix})
        fs::remove(beside(folder, suffix), error);
}

} // namespace

Result<RunFolder> RunFolder::claim(const fs::path& card)
{
    const auto jobs = jobsFolder();
    if (!jobs)
        return jobs.error();
    std::error_code error;
    fs::create_directories(*jobs, error);
    fs::permissions(*jobs, fs::perms::owner_all, error);
    const fs::path folder = folderOfCard(*jobs, card);
    Descriptor file(open(beside(folder, lockSuffix).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
    if (struct flock lock = wholeFileLock(); file && fcntl(file.number(), F_OFD_SETLK, &lock) == 0) {
        removeSignals(folder);
        return RunFolder(folder, std::move(file));
    }
    return Error{errno == EWOULDBLOCK ? "it is running already"
                                      : concat("cannot write in ", printable(jobs->native()), ": ",
                                               causeOf({errno, std::generic_category()}))};
}

RunFolder::~RunFolder()
{
    if (m_lock)
        removeSignals(path);
}

void RunFolder::post(const RunNotice& notice) const
{
    // A notice counts only while its run lives, so it need not wait for the disk as a note does.
    const fs::path next = beside(path, nextNoticeSuffix);
    if (std::error_code error; writeNewFile(next, cborOf(notice)))
        fs::rename(next, beside(path, noticeSuffix), error);
}

bool RunFolder::isAskedToStop() const
{
    return existsOrDangles(beside(path, stopSuffix));
}

Result<Done> RunFolder::writeNote(const RunNote& note) const
{
    const fs::path file = path / noteName;
    return saveAtomically({{file, file, cborOf(note)}});
}

std::optional<RunNote> RunFolder::note() const
{
    return readCbor<RunNote>(path / noteName);
}

void RunFolder::remove() const
{
    // First, so that a kill meanwhile leaves no half of a run to be taken for a whole one.
    std::error_code error;
    fs::remove(path / noteName, error);
    removeFolder(path);
}

Result<fs::path> RunFolder::setAside() const
{
    const fs::path aside = concat(path.native(), "-", millisecondsNow());
    std::error_code error;
    fs::rename(path, aside, error);
    return error ? Error{concat("cannot move ", printable(path.native()), ": ", causeOf(error))}
                 : Result<fs::path>(aside);
}

std::vector<LiveRun> liveRunsIn(const fs::path& root)
{
    std::vector<LiveRun> runs;
    for (const fs::path& path : everythingInJobsFolder()) {
        if (path.extension() != noticeSuffix)
            continue;
        const fs::path folder = fs::path(path).replace_extension();
        auto notice = isClaimed(folder) ? readCbor<RunNotice>(path) : std::nullopt;
        if (notice && isWithin(notice->card, root.native()))
            runs.push_back(
                {pathFromRoot(notice->card, root), *notice, {folder}, existsOrDangles(beside(folder, stopSuffix))});
    }
    return runs;
}

Result<bool> askToStop(const fs::path& card)
{
    const auto jobs = jobsFolder();
    if (!jobs || !isClaimed(folderOfCard(*jobs, card)))
        return false;
    const fs::path request = beside(folderOfCard(*jobs, card), stopSuffix);
    const auto written = existsOrDangles(request) ? Done{} : writeNewFile(request, "");
    return written ? Result<bool>(true) : written.error();
}

std::vector<InterruptedRun> interruptedRunsIn(const fs::path& root)
{
    std::vector<InterruptedRun> runs;
    const OwnFolders names(root);
    for (const fs::path& folder : everythingInJobsFolder()) {
        auto note = folder.has_extension() || isClaimed(folder) ? std::nullopt : readCbor<RunNote>(folder / noteName);
        // A run may have begun meanwhile.
        if (!note || !isBelowRoot(names.nameOf(note->card)) || isClaimed(folder))
            continue;
        const RunFiles files{folder};
        const auto time = std::max(stampOf(folder / noteName).changedAt, stampOf(files.log()).changedAt);
        runs.push_back({names.nameOf(note->card), files, std::move(note->record),
                        std::chrono::floor<std::chrono::milliseconds>(time).count(),
                        contains(folder.filename().native(), "-")});
    }
    return runs;
}

Result<Done> discardRun(const InterruptedRun& run, const fs::path& root)
{
    if (run.isSetAside) {
        removeFolder(run.files.path);
        return Done{};
    }
    const auto claimed = RunFolder::claim(root / run.card);
    if (!claimed)
        return claimed.error();
    claimed->remove();
    return Done{};
}

} // namespace jobgate
