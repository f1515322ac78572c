#include "workspace/policy_files.h"

#include "base/paths.h"
#include "base/well_known.h"
#include "document/document.h"

namespace jobgate {
namespace {

// Passing over one of these would silently drop every ban in it.
constexpr auto misnamedPolicies = std::to_array<std::string_view>(
    {"jobgate.yml", ".jobgate.yaml", ".jobgate.yml", "Jobgate.yaml", "jobgate.yaml.txt", "agent-runtime.allow.yml"});

bool isProperName(std::string_view name)
{
    return std::ranges::find(policyFileNames, name) != policyFileNames.end();
}

} // namespace

bool isPolicyFileName(std::string_view name)
{
    return isProperName(name) || std::ranges::find(misnamedPolicies, name) != misnamedPolicies.end();
}

std::vector<std::string_view> policyFilesIn(const std::filesystem::path& folder)
{
    std::vector<std::string_view> names;
    const auto isThere = [&](std::string_view name) {
        std::error_code error;
        // A dangling link counts, and is then reported as unreadable.
        return std::filesystem::exists(std::filesystem::symlink_status(folder / name, error)) &&
               (names.empty() || folded(name) != names.front());
    };
    std::ranges::copy_if(policyFileNames, std::back_inserter(names), isThere);
    std::ranges::copy_if(misnamedPolicies, std::back_inserter(names), isThere);
    return names;
}

Result<LayerPtr, Findings> readFolderPolicy(const std::filesystem::path& root, const std::string& folder)
{
    const std::vector<std::string_view> names = policyFilesIn(root / folder);
    if (names.empty())
        return LayerPtr();
    const std::string path = childPath(folder, names.back());
    if (names.size() > 1)
        return Findings{{"two-policies", Place::ofFile(path),
                         concat("This folder has a policy in ", quote(names.front()), " too")}};
    if (!isProperName(names.front()))
        return Findings{
            {"misnamed-policy", Place::ofFile(path), concat(quote(names.front()), " is not the name of a policy")}};
    return readPolicyFile(root, path, folder);
}

Result<LayerPtr, Findings> readPolicyFile(const std::filesystem::path& root, const std::string& path,
                                          const std::string& folder)
{
    return readLayer(decodeSource(path, readFile(root / path, maxDocumentBytes)), folder);
}

} // namespace jobgate
