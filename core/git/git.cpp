#include "git/git.h"

#include "base/replacing.h"
#include "base/text.h"
#include "system/files.h"

#include <QByteArray>

namespace jobgate {

namespace {

/// Git's pointers are files of one line, with a path from their own folder.
std::optional<std::filesystem::path> folderNamedIn(const std::filesystem::path& file, std::string_view lead)
{
    constexpr std::size_t longest = 8192;
    const auto text = readFile(file, longest);
    if (!text || !text->starts_with(lead))
        return std::nullopt;
    std::error_code error;
    return std::filesystem::weakly_canonical(file.parent_path() / trimmed(text->substr(lead.size())), error);
}

} // namespace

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

std::filesystem::path gitFolderOf(const std::filesystem::path& top)
{
    return folderNamedIn(top / ".git", "gitdir: ").value_or(top / ".git");
}

std::filesystem::path mainWorkTreeOf(const std::filesystem::path& top)
{
    const auto common = folderNamedIn(gitFolderOf(top) / "commondir", "");
    if (!common)
        return top;
    if (common->filename() == ".git")
        return common->parent_path();
    // A submodule's git folder names its work tree. A bare repository has none, and stands for it.
    const auto named = runGit(*common, {"config", "--local", "core.worktree"});
    std::error_code error;
    return named ? std::filesystem::weakly_canonical(*common / trimmed(*named), error) : *common;
}

bool isLfsPointer(std::string_view bytes)
{
    constexpr std::size_t longest = 1024;
    return bytes.size() < longest && bytes.starts_with("version http") && contains(bytes, "\noid sha256:") &&
           contains(bytes, "\nsize ");
}

std::string quotedForGit(std::string_view name)
{
    return concat("\"", withReplacements(name, {{"\"", "\\\""}, {"\\", "\\\\"}, {"\n", "\\n"}, {"\t", "\\t"}}), "\"");
}

std::string gitBranch(const std::filesystem::path& folder)
{
    const auto branch = runGit(folder, {"branch", "--show-current"});
    return branch ? std::string(trimmed(*branch)) : "";
}

} // namespace jobgate
