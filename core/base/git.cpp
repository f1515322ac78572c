#include "base/git.h"

#include "base/text.h"

#include <QByteArray>

namespace jobgate {

ProcessRequest gitRequest(const std::filesystem::path& folder, const std::vector<std::string>& arguments)
{
    // A workspace's own configuration must not get to run a program just because we looked at it, and a partial clone
    // would go to the network for what it lacks.
    ProcessRequest request{.command = {"git", "-C", folder, "-c", "core.fsmonitor=false"},
                           .variables = {{"GIT_NO_LAZY_FETCH", "1"}},
                           .keepsTerminal = true};
    request.command.insert(request.command.end(), arguments.begin(), arguments.end());
    return request;
}

Result<std::string> runGit(const std::filesystem::path& folder, const std::vector<std::string>& arguments,
                           std::string_view input)
{
    ProcessRequest request = gitRequest(folder, arguments);
    request.input = input;
    auto git = runProcess(request);
    if (!git)
        return isUtf8(folder.native()) ? Error{"git is not installed"} : git.error();
    if (!git->succeeded())
        return Error{"git failed: " + printable(QByteArray::fromStdString(git->errors).simplified().toStdString())};
    return std::move(git->output);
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
