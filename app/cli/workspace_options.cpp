#include "cli/workspace_options.h"

namespace jobgate::cli {

void WorkspaceOptions::addPlaceTo(CLI::App& command)
{
    command.add_option("--root", root, "The workspace's root; by default its git work tree")
        ->type_name("DIR")
        ->check(notEmpty());
    command.add_option("--policy", policy, "The organisation's policy, in place of the one at the root")
        ->type_name("FILE")
        ->check(notEmpty());
}

void WorkspaceOptions::addTo(CLI::App& command)
{
    const auto isDate = [](const std::string& text) {
        return parseDate(text) ? "" : "write the date as year, month and day, such as 2027-03-01";
    };
    addPlaceTo(command);
    command.add_option("--policy-ref", policyRef, "Read every policy and cited file from this git ref")
        ->type_name("REF")
        ->check(notEmpty());
    command.add_option("--as-of", asOf, "Judge as of this day, for entries that expire")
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

CLI::Validator notEmpty()
{
    return {[](const std::string& text) { return text.empty() ? "the value is empty" : ""; }, ""};
}

} // namespace jobgate::cli
