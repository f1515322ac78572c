#include "workspace/policy_reader.h"

#include "base/folder_listing.h"
#include "base/paths.h"
#include "base/well_known.h"
#include "document/document.h"
#include "workspace/policy_files.h"

#include <set>
#include <utility>

namespace jobgate {
namespace {

bool hasFile(const PolicyReader& reader, const std::string& path)
{
    if (const auto unsaved = reader.texts.find(path); unsaved != reader.texts.end())
        return unsaved->second.has_value();
    return reader.revision ? reader.revision->find(path) != nullptr : existsOrDangles(reader.scope.root / path);
}

Result<SourcePtr, Finding> openFile(const PolicyReader& reader, const std::string& path)
{
    if (const auto unsaved = reader.texts.find(path); unsaved != reader.texts.end())
        return decodeSource(path, unsaved->second.value_or(""));
    // No branch can change a file that is named by an absolute path.
    return decodeSource(path, reader.revision && !path.starts_with('/')
                                  ? reader.revision->read(path, maxDocumentBytes)
                                  : readFile(reader.scope.root / path, maxDocumentBytes));
}

/// The path of a folder's policy; empty if it has none.
Result<std::string, Finding> policyPathOf(const PolicyReader& reader, const std::string& folder)
{
    if (folder == "." && !reader.scope.policyFile.empty())
        return reader.scope.policyFile;
    const auto names =
        policyFilesAmong([&](std::string_view name) { return hasFile(reader, childPath(folder, name)); });
    if (names.empty())
        return std::string();
    const std::string path = childPath(folder, names.back());
    if (names.size() > 1)
        return Finding{"two-policies", Place::ofFile(path),
                       concat("This folder has a policy in ", quote(names.front()), " too")};
    if (!isProperPolicyName(names.front()))
        return Finding{"misnamed-policy", Place::ofFile(path),
                       concat(quote(names.front()), " is not the name of a policy")};
    return path == reader.scope.policyFile ? "" : path;
}

/// Null if the folder has no policy. `known` is the layer that it had, or null.
Result<LayerPtr, Findings> layerOf(const PolicyReader& reader, const std::string& folder, const LayerPtr& known)
{
    auto path = policyPathOf(reader, folder);
    if (!path)
        return Findings{std::move(path.error())};
    if (path->empty())
        return LayerPtr();
    auto source = openFile(reader, *path);
    if (known && source && known->source->path() == *path && known->source->text() == (*source)->text())
        return known;
    return readLayer(std::move(source), folder);
}

std::string whereFrom(const PolicyReader& reader)
{
    return reader.revision ? " at " + quote(reader.revision->name()) : "";
}

} // namespace

Result<LayerPtr, Findings> readFolderPolicy(const std::filesystem::path& root, const std::string& folder)
{
    return layerOf({Scope{root}}, folder, nullptr);
}

Result<RevisionPtr, Failure> openRef(const std::filesystem::path& root, const std::string& ref)
{
    auto revision = ref.empty() ? RevisionPtr() : GitRevision::open(root, ref);
    if (!revision)
        return Failure{std::move(revision.error().message)};
    return std::move(*revision);
}

Result<PolicyTree, Failure> PolicyReader::read(const PolicyTree& known, std::vector<std::string> folders) const
{
    std::ranges::sort(folders);
    folders.erase(std::ranges::unique(folders).begin(), folders.end());
    std::map<std::string_view, LayerPtr> byFolder;
    for (const LayerPtr& layer : known.files())
        byFolder.emplace(layer->folder, layer);
    std::vector<Result<LayerPtr, Findings>> fresh(folders.size(), LayerPtr());
    parallelFor(folders.size(), 8, [&](std::size_t i) {
        const auto had = byFolder.find(folders[i]);
        const LayerPtr before = earlier ? earlier->policyFor(folders[i])->layers().back() : nullptr;
        fresh[i] = layerOf(*this, folders[i], had == byFolder.end() ? before : had->second);
    });

    Findings findings;
    bool changed = false;
    for (std::size_t i = 0; i < folders.size(); ++i) {
        if (fresh[i])
            changed |= std::exchange(byFolder[folders[i]], *fresh[i]) != *fresh[i];
        else
            std::ranges::move(fresh[i].error(), std::back_inserter(findings));
    }
    if (findings.empty() && !changed)
        return known;
    std::vector<LayerPtr> layers;
    for (const auto& [folder, layer] : byFolder) {
        if (layer)
            layers.push_back(layer);
    }
    auto policies = findings.empty() ? PolicyTree::build(std::move(layers), asOf) : std::move(findings);
    if (!policies)
        return Failure{concat("the policy", whereFrom(*this), " is invalid, so nothing was judged"),
                       std::move(policies.error())};
    return std::move(*policies);
}

Result<PolicyTree, Failure> PolicyReader::organisation() const
{
    return read(*PolicyTree::build({}, asOf), {"."});
}

Result<PolicyReader::Found, Failure> PolicyReader::search(const Progress& progress) const
{
    const auto top = organisation();
    if (!top)
        return top.error();
    Discovery files = discover(scope.root, scope.paths, *top->policyFor("."), progress);
    std::vector<std::string> teams = revision ? teamsInRevision(*top->policyFor(".")) : files.policyFolders;
    std::ranges::move(unsavedFolders(), std::back_inserter(teams));
    auto policies = read(*top, std::move(teams));
    if (!policies)
        return std::move(policies.error());
    return Found{std::move(*policies), std::move(files)};
}

std::vector<std::string> PolicyReader::unsavedFolders() const
{
    std::vector<std::string> folders;
    for (const auto& [path, text] : texts)
        folders.emplace_back(path == scope.policyFile ? "." : parentPath(path));
    return folders;
}

std::vector<std::string> PolicyReader::teamsInRevision(const Policy& organisation) const
{
    const std::set<std::string_view> named(scope.paths.begin(), scope.paths.end());
    const auto isAboveNamed = [&](std::string_view folder) {
        const std::string start = concat(folder, "/");
        const auto below = named.lower_bound(start);
        return named.contains(folder) || (below != named.end() && below->starts_with(start));
    };
    const auto isSearched = [&](std::string_view folder) {
        for (; folder != "."; folder = parentPath(folder)) {
            if (named.contains(folder))
                return true;
            if (holdsEvidence(scope.root, folder) || organisation.match("ignore", concat(folder, "/")))
                return false;
        }
        return named.contains(".");
    };
    std::vector<std::string> teams;
    for (const GitRevision::File& file : revision->files()) {
        const std::string_view folder = parentPath(file.path);
        if (isPolicyFileName(fileName(file.path)) && folder != "." && (isAboveNamed(folder) || isSearched(folder)))
            teams.emplace_back(folder);
    }
    return teams;
}

Result<std::string, Failure> PolicyReader::allowedSigners(const PolicyTree& policies) const
{
    const std::vector<const Setting*>& named = policies.policyFor(".")->settings("allowed_signers");
    if (named.empty())
        return std::string();
    auto source = openFile(*this, named.front()->entries.front().normal);
    if (!source)
        return Failure{concat("cannot read the allowed signers", whereFrom(*this)), {std::move(source.error())}};
    return (*source)->text();
}

} // namespace jobgate
