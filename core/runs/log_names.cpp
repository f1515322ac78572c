#include "runs/log_names.h"

#include "base/digest.h"
#include "base/paths.h"
#include "base/text.h"
#include "git/git.h"
#include "system/descriptor.h"
#include "system/files.h"
#include "system/folder_listing.h"
#include "system/user_folders.h"

#include <QUuid>

#include <climits>
#include <set>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace jobgate {
namespace {

namespace fs = std::filesystem;

/// Of the file beside a log that names its card, since the log's own name is a digest.
constexpr std::string_view cardNoteExtension = ".card";
constexpr std::string_view keptExtension = ".previous.jsonl";
/// In git's folder, so that it moves with the repository, and no clone has it.
constexpr std::string_view identityFile = "jobgate-id";

/// Empty until a guard has given the repository one.
std::string identityOf(const fs::path& top)
{
    const auto text = readFile(commonGitFolderOf(top) / identityFile, NAME_MAX);
    return text ? *text : "";
}

void giveIdentity(const fs::path& top)
{
    if (!identityOf(top).empty())
        return;
    const std::string identity = QUuid::createUuid().toString(QUuid::Id128).toStdString();
    const fs::path draft = commonGitFolderOf(top) / concat(identityFile, "-", identity);
    std::error_code error;
    // Of several guards that start at once, one succeeds, and none reads half a file.
    if (writeNewFile(draft, identity))
        fs::create_hard_link(draft, commonGitFolderOf(top) / identityFile, error);
    fs::remove(draft, error);
}

/// `card` is an absolute path, or one from the top of the repository that has this identity.
std::string logNameOf(std::string_view card, std::string_view identity = {})
{
    constexpr std::size_t length = 16;
    return sha256Of(concat(identity, card)).substr(0, length) + ".jsonl";
}

/// The path from the top of the card that has this log, if it is that repository's, wherever it lay when it was noted.
std::optional<std::string_view> cardOfLog(std::string_view logName, std::string_view noted, std::string_view identity)
{
    while (!identity.empty() && contains(noted, "/")) {
        noted.remove_prefix(noted.find('/') + 1);
        if (logNameOf(noted, identity) == logName)
            return noted;
    }
    return std::nullopt;
}

/// Leads to the folder that has the logs of the repository around `path`; empty outside one.
fs::path linkToLogs(const fs::path& path)
{
    const auto top = gitWorkTreeOf(path);
    return top ? commonGitFolderOf(*top) / "jobgate-runs" : "";
}

std::optional<fs::path> folderBehind(const fs::path& link)
{
    std::error_code error;
    const fs::path folder = fs::read_symlink(link, error);
    struct stat status{};
    const bool isOwn = !error && stat(folder.c_str(), &status) == 0 && status.st_uid == getuid();
    return isOwn ? std::optional(folder) : std::nullopt;
}

Result<fs::path> ownLogFolder()
{
    const auto state = stateFolder();
    return state ? *state / "runs" : Result<fs::path>(state.error());
}

void leaveLinkToLogs(const fs::path& top)
{
    const fs::path link = linkToLogs(top);
    const auto folder = ownLogFolder();
    if (!folder || folderBehind(link))
        return;
    std::error_code error;
    // One that leads to another user's folder stays theirs.
    if (fs::is_symlink(link, error) && fs::status(link, error).type() == fs::file_type::not_found)
        fs::remove(link, error);
    fs::create_directories(*folder, error);
    fs::create_symlink(*folder, link, error);
}

/// With the files beside it, which go first, so that whoever finds the log finds them.
void renameLog(fs::path log, const std::string& name)
{
    fs::path renamed = log.parent_path() / name;
    const fs::path stem = log.replace_extension();
    renamed.replace_extension();
    for (const std::string_view extension : {keptExtension, cardNoteExtension, std::string_view(".jsonl")}) {
        std::error_code error;
        fs::rename(concat(stem.native(), extension), concat(renamed.native(), extension), error);
    }
}

} // namespace

void agreeOnLogFolder(const fs::path& card)
{
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(card, error), error);
    const auto top = gitWorkTreeOf(real.parent_path());
    if (!top)
        return;
    leaveLinkToLogs(*top);
    giveIdentity(*top);
    // Version 0.2.0 named every log after its card's absolute path.
    const auto log = logOfCard(real);
    if (!log || fileName(log->path.native()) != logNameOf(log->card.native()))
        return;
    const fs::path name = real.lexically_relative(*top);
    if (const std::string identity = identityOf(*top); !identity.empty() && log->card == mainWorkTreeOf(*top) / name)
        renameLog(log->path, logNameOf(name.native(), identity));
}

std::vector<NamedLog> notedLogs(const fs::path& root)
{
    const auto own = ownLogFolder();
    if (!own)
        return {};
    const auto top = gitWorkTreeOf(root);
    const std::string identity = top ? identityOf(*top) : "";
    const fs::path mainTop = identity.empty() ? "" : mainWorkTreeOf(*top);
    std::vector<NamedLog> logs;
    for (const fs::path& folder : std::set{*own, folderBehind(linkToLogs(root)).value_or(*own)}) {
        std::error_code error;
        for (const FolderEntry& entry : listFolder(folder, error)) {
            if (!entry.name.ends_with(cardNoteExtension))
                continue;
            const auto noted = readFile(folder / entry.name, PATH_MAX);
            if (!noted)
                continue;
            const fs::path log = (folder / entry.name).replace_extension("jsonl");
            const auto card = cardOfLog(fileName(log.native()), *noted, identity);
            logs.push_back({log, card ? mainTop / *card : fs::path(*noted)});
        }
    }
    return logs;
}

Result<NamedLog> logOfCard(const fs::path& card)
{
    const auto folder = ownLogFolder();
    if (!folder)
        return folder.error();
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(card, error), error);
    if (error)
        return Error{concat("cannot open ", printable(card.string()), ": ", causeOf(error))};
    const auto top = gitWorkTreeOf(real.parent_path());
    NamedLog byPath{*folder / logNameOf(real.native()), real};
    if (!top)
        return byPath;
    // A card is one card in all of a repository's work trees.
    const fs::path name = real.lexically_relative(*top);
    const fs::path shared = mainWorkTreeOf(*top) / name;
    if (real != shared && isBegunLog(byPath.path))
        return byPath;
    const fs::path agreed = folderBehind(linkToLogs(*top)).value_or(*folder);
    const std::string identity = identityOf(*top);
    const std::string oldName = logNameOf(shared.native());
    const std::string logName = identity.empty() ? oldName : logNameOf(name.native(), identity);
    // A log that was begun elsewhere goes on.
    for (const fs::path& path : {*folder / logName, *folder / oldName, agreed / logName, agreed / oldName}) {
        if (isBegunLog(path))
            return NamedLog{path, shared};
    }
    return NamedLog{agreed / logName, shared};
}

void noteCardOf(const NamedLog& log)
{
    const fs::path path = fs::path(log.path).replace_extension(cardNoteExtension);
    const std::string& card = log.card.native();
    if (const auto noted = readFile(path, PATH_MAX); noted && *noted == card)
        return;
    // Without the note, the run is only missing from lists.
    if (const Descriptor note(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0600)); note)
        std::ignore = write(note.number(), card.data(), card.size());
}

bool isBegunLog(const fs::path& log)
{
    std::error_code error;
    return fs::symlink_status(log, error).type() != fs::file_type::not_found;
}

fs::path keptBeside(fs::path log)
{
    return log.replace_extension(keptExtension);
}

} // namespace jobgate
