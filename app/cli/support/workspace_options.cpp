#include "cli/support/workspace_options.h"

#include "base/paths.h"
#include "base/text.h"
#include "base/well_known.h"
#include "cli/reference/outline.h"
#include "workspace/root.h"

namespace jobgate::cli {

void WorkspaceOptions::addPlaceTo(CLI::App& command)
{
    command
        .add_option("--root", root,
                    "The folder that paths in cards start from; by default the top of the git work tree")
        ->group(std::string(workspaceGroup))
        ->type_name("DIR")
        ->check(notEmpty());
    command.add_option("--policy", policy, "The organisation's policy, in place of the one at the root")
        ->group(std::string(workspaceGroup))
        ->type_name("FILE")
        ->check(notEmpty());
}

void WorkspaceOptions::addTo(CLI::App& command)
{
    const auto isDate = [](const std::string& text) {
        return parseDate(text) ? "" : "write the date as year, month and day, such as 2027-03-01";
    };
    addPlaceTo(command);
    command
        .add_option("--policy-ref", policyRef,
                    "Read every policy and cited file from this git ref, so that a branch cannot approve itself")
        ->group(std::string(workspaceGroup))
        ->type_name("REF")
        ->check(notEmpty());
    command.add_option("--as-of", asOf, "Judge as of this day, such as 2027-03-01, for policy entries that expire")
        ->group(std::string(workspaceGroup))
        ->type_name("DATE")
        ->check(isDate);
}

CheckRequest WorkspaceOptions::request(const std::vector<std::string>& paths, const Session& session) const
{
    return {.paths = {paths.begin(), paths.end()},
            .currentFolder = session.currentFolder,
            .root = root,
            .policyFile = policy,
            .asOf = asOf.empty() ? today() : *parseDate(asOf),
            .policyRef = policyRef};
}

std::string repositoryHeading(const CheckRequest& member, Style style)
{
    return member.repository.empty() ? "" : concat("== ", style(Tone::Strong, printable(member.repository)), "\n");
}

void addTeamOption(CLI::App& command, std::string& team)
{
    command.add_option("--team", team, "The team's folder, or its name under cards/; by default the organisation")
        ->type_name("DIR")
        ->check(notEmpty());
}

Result<std::string, Failure> teamFolder(const std::string& team, const std::filesystem::path& root,
                                        const Session& session)
{
    if (team.empty())
        return std::string(".");
    // A team's name comes first, because a repository often has a source folder of that name too.
    std::vector<std::filesystem::path> places{session.currentFolder, root};
    if (!team.starts_with('.'))
        places.insert(contains(team, "/") ? places.end() : places.begin(), root / cardFolder);
    for (const std::filesystem::path& place : places) {
        const auto folder = Locator(place, root).locate(team);
        if (folder && std::filesystem::is_directory(root / folder->path) && !isOutsideRoot(folder->path))
            return folder->path;
    }
    return Failure{concat("no team has the folder ", quote(team), "; give one in this workspace, such as cards/web")};
}

} // namespace jobgate::cli
