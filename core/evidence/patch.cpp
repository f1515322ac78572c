#include "evidence/patch.h"

#include "base/git.h"
#include "base/replacing.h"
#include "base/text.h"
#include "document/scalars.h"
#include "evidence/hunk.h"
#include "evidence/packet_folder.h"
#include "evidence/safe_text.h"

namespace jobgate {
namespace {

Result<std::vector<ChangedFile>> countChanges(const Patch& patch, const GitTree& git, bool reversed)
{
    const auto listing = git.run(
        {"apply", "--numstat", "-z", "--whitespace=nowarn", patch.strip, reversed ? "--reverse" : "--no-reverse"},
        patch.forms.front());
    if (!listing && listing.error().message.starts_with("corrupt patch"))
        return Error{listing.error().message + "; it is cut short, or an `@@` header miscounts its lines"};
    if (!listing)
        return listing.error();
    std::vector<ChangedFile> files;
    for (const std::string_view line : split(*listing, {"\0", 1})) {
        const std::size_t first = line.find('\t');
        const std::size_t second = line.find('\t', first + 1);
        const std::string name(line.substr(second + 1));
        const std::string path = name.starts_with(git.prefix) ? name.substr(git.prefix.size()) : "../" + name;
        files.push_back({path, path, parseCount(line.substr(0, first)).value_or(0),
                         parseCount(line.substr(first + 1, second - first - 1)).value_or(0), line.starts_with('-')});
    }
    return files;
}

Result<Patch> withFiles(Patch patch, const GitTree& git, const std::set<std::string>& listed)
{
    auto files = countChanges(patch, git, false);
    if (!files)
        return files.error();
    patch.files = std::move(*files);
    // Git names only a file's new path, so it is asked about the reversed diff too, which it lists backwards.
    const auto before = countChanges(patch, git, true);
    if (!before)
        return before.error();
    for (std::size_t i = 0; i < patch.files.size(); ++i) {
        ChangedFile& file = patch.files[i];
        file.oldPath = before->at(before->size() - 1 - i).path;
        for (const std::string& path : {file.oldPath, file.path}) {
            if (!listed.contains(path)) {
                file.outsideCard = true;
                patch.outsideCard.insert(path);
            }
        }
    }
    return patch;
}

} // namespace

GitTree::GitTree(const std::filesystem::path& root)
    : top(gitWorkTreeOf(root).value_or(root)), prefix(top == root ? "" : root.lexically_relative(top).string() + "/")
{
}

Result<std::string> GitTree::run(const std::vector<std::string>& arguments, std::string_view input,
                                 const Environment& variables) const
{
    ProcessRequest request = gitRequest(top, {"--literal-pathspecs"});
    request.variables.insert(request.variables.end(), variables.begin(), variables.end());
    request.input = input;
    request.keepsTerminal = false;
    // A split index or a sparse checkout would put part of a scratch index into the user's repository, or leave it out.
    for (const char* setting : {"core.hooksPath=/dev/null", "core.splitIndex=false", "core.sparseCheckout=false",
                                "apply.ignoreWhitespace=no"})
        request.command.insert(request.command.end(), {"-c", setting});
    request.command.insert(request.command.end(), arguments.begin(), arguments.end());
    auto result = runProcess(request);
    if (!result)
        return result.error();
    if (result->succeeded())
        return std::move(result->output);
    const std::vector<std::string_view> lines = split(result->errors, "\n");
    const std::string_view last = lines.empty() ? "git failed" : lines.back();
    return Error{printable(last.substr(last.starts_with("error: ") || last.starts_with("fatal: ") ? 7 : 0))};
}

Result<std::string> GitTree::commit(const std::string& name) const
{
    if (!gitWorkTreeOf(top))
        return Error{"the workspace is not a git repository"};
    const auto hash = run({"rev-parse", "--verify", "--end-of-options", name + "^{commit}"});
    if (!hash) {
        const auto opened = runGit(top, {"rev-parse", "--git-dir"});
        return opened ? Error{"this repository has no commit " + quote(name)} : opened.error();
    }
    return std::string(trimmed(*hash));
}

Result<Done> Patch::apply(const GitTree& git, const std::vector<std::string>& options,
                          const Environment& variables) const
{
    std::vector<std::string> arguments{"apply", "--whitespace=nowarn", strip};
    arguments.insert(arguments.end(), options.begin(), options.end());
    Result<Done> outcome = Done{};
    for (const std::string& form : forms) {
        const auto applied = git.run(arguments, form, variables);
        if (applied)
            return Done{};
        outcome = applied.error();
    }
    return outcome;
}

std::size_t Patch::distinctFiles() const
{
    std::set<std::string_view> paths;
    for (const ChangedFile& file : files)
        paths.insert(file.path);
    return paths.size();
}

Result<Patch> readPatch(std::string bytes, const GitTree& git, const std::set<std::string>& listed)
{
    std::string text = withoutByteOrderMark(std::move(bytes));
    Patch patch;
    if (trimmed(text).empty())
        return patch;
    if (text.starts_with("\x1b["))
        return Error{"it holds colour codes; write it with `git diff --no-color`"};
    // Git ends its own header lines with a bare line feed, whatever the files hold.
    const bool savedWithCrlf = std::string_view(text).substr(0, text.find('\n')).ends_with('\r');
    if (!text.ends_with('\n'))
        text += savedWithCrlf ? "\r\n" : "\n";
    if (savedWithCrlf)
        patch.forms.push_back(withReplacements(text, {{"\r\n", "\n"}}));
    patch.forms.push_back(std::move(text));

    if (const auto line = firstUncountedLine(patch.forms.front()))
        return Error{concat("an `@@` header counts too few lines, so the change on line ", *line, " would be lost")};

    auto usual = withFiles(patch, git, listed);
    if (usual && usual->outsideCard.empty())
        return usual;
    // Agents, and `git diff --no-prefix`, leave out the `a/` and `b/`.
    patch.strip = "-p0";
    auto bare = withFiles(std::move(patch), git, listed);
    return bare && (!usual || bare->outsideCard.size() < usual->outsideCard.size()) ? bare : usual;
}

} // namespace jobgate
