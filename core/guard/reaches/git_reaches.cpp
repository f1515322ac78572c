#include "guard/reaches/git_reaches.h"

#include "base/paths.h"
#include "base/text.h"
#include "git/git.h"

namespace jobgate {

void readGitUse(const ParsedArguments& arguments, const std::string& folder, Reaches& reaches)
{
    const auto refuse = [&](const char* cause) { reaches.push_back({Reach::Kind::NotUnderstood, cause}); };
    const std::span<const std::string> operands = arguments.operands;
    if (!operands.empty() && operands[0] == "blame") {
        if (operands.size() == 2)
            reaches.push_back({Reach::Kind::Read, pathFrom(folder, operands[1])});
        else
            refuse("it may show an earlier version of a file, which cannot be scanned");
        return;
    }
    if (operands.empty() || !isListed(operands[0], "status diff")) {
        if (arguments.has("--stat --name-only --name-status -L -U"))
            refuse("the history would show files that are not on the card");
        if (operands.size() > 1 && operands[0] == "branch")
            refuse("it would change a branch");
        return;
    }
    const bool isDiff = operands[0] == "diff";
    std::vector<std::string> status{
        "--no-literal-pathspecs", "--no-optional-locks",        "status", "--porcelain", "-z",
        "--no-renames",           isDiff ? "-uno" : "-unormal", "--"};
    for (const std::string& operand : operands.subspan(1)) {
        if (operand == "HEAD")
            continue;
        if (std::error_code error; !std::filesystem::exists(pathFrom(folder, operand), error)) {
            refuse("it may show an earlier version of a file, which cannot be scanned");
            return;
        }
        status.push_back(operand);
    }
    const auto top = gitWorkTreeOf(normalPath(folder));
    const auto changes = top ? runGit(folder, status) : Error();
    if (!changes) {
        refuse("git cannot say which files it would show");
        return;
    }
    for (const std::string_view change : split(*changes, {"\0", 1}))
        reaches.push_back({isDiff ? Reach::Kind::Read : Reach::Kind::Name, childPath(top->string(), change.substr(3))});
}

} // namespace jobgate
