#include "base/git.h"

#include "base/text.h"

#include <QProcess>

namespace jobgate {

bool startGit(QProcess& git, const std::filesystem::path& folder, const std::vector<std::string>& arguments)
{
    // A workspace's own configuration must not get to run a program just because we looked at it.
    QStringList words{"-C", QString::fromStdString(folder.string()), "-c", "core.fsmonitor=false"};
    for (const std::string& argument : arguments)
        words << QString::fromStdString(argument);
    // Inside a git hook these point at the caller's repository, which need not be the one in `folder`.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"})
        environment.remove(name);
    // A partial clone would otherwise go to the network for what it lacks.
    environment.insert("GIT_NO_LAZY_FETCH", "1");

    git.setProcessEnvironment(environment);
    git.start("git", words);
    return git.waitForStarted(-1);
}

Result<std::string> runGit(const std::filesystem::path& folder, const std::vector<std::string>& arguments,
                           std::string_view input)
{
    QProcess git;
    if (!startGit(git, folder, arguments))
        return Error{"git is not installed"};
    git.write(input.data(), static_cast<qint64>(input.size()));
    git.closeWriteChannel();
    git.waitForFinished(-1);
    if (git.exitStatus() != QProcess::NormalExit || git.exitCode() != 0)
        return Error{concat("git failed: ", printable(git.readAllStandardError().simplified().toStdString()))};
    return git.readAllStandardOutput().toStdString();
}

std::optional<std::filesystem::path> gitWorkTreeOf(const std::filesystem::path& path)
{
    for (std::filesystem::path folder = path;; folder = folder.parent_path()) {
        if (std::error_code error; std::filesystem::exists(folder / ".git", error))
            return folder;
        if (!folder.has_relative_path())
            return std::nullopt;
    }
}

std::string gitBranch(const std::filesystem::path& folder)
{
    const auto branch = runGit(folder, {"branch", "--show-current"});
    return branch ? std::string(trimmed(*branch)) : "";
}

} // namespace jobgate
