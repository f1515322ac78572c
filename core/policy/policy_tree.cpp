#include "policy/policy_tree.h"

#include "base/paths.h"

namespace jobgate {
namespace {

void checkDelegation(const Layer& team, const Policy& organisation, Findings& findings)
{
    for (std::size_t i = 0; i < policyKeys.size(); ++i) {
        const KeyId key = KeyId::at(i);
        const Setting* setting = team.setting(key);
        if (!setting || setting->entries.empty())
            continue;
        if (key->kind == KeyKind::OrganisationOnly) {
            findings.push_back({"not-delegated", setting->key, concat("Only the organisation sets ", quote(key->name)),
                                std::string(key->name), "Move the key to the policy at the workspace's root."});
        } else if (key->grants() && !organisation.match("teams_may_add", key->name)) {
            findings.push_back({"not-delegated",
                                setting->key,
                                concat("The organisation does not let teams add to ", quote(key->name)),
                                std::string(key->name),
                                {},
                                organisation.placeOf("teams_may_add")});
        }
    }
}

} // namespace

Result<PolicyTree, Findings> PolicyTree::build(std::vector<LayerPtr> files, Date asOf)
{
    // A folder's path is a prefix of those below it, so it sorts before them.
    std::ranges::sort(files, {}, [](const LayerPtr& layer) { return std::tie(layer->level, layer->folder); });
    PolicyTree tree;
    tree.m_byFolder["."] = std::make_shared<Policy>(asOf);
    Findings findings;
    for (const LayerPtr& layer : files) {
        if (layer->level == Layer::Level::Team)
            checkDelegation(*layer, *tree.policyFor("."), findings);
        if (auto policy = tree.policyFor(layer->folder)->with(layer))
            tree.m_byFolder[layer->folder] = std::make_shared<Policy>(std::move(*policy));
        else
            findings.push_back(std::move(policy.error()));
    }
    if (!findings.empty())
        return findings;
    tree.m_files = std::move(files);
    return tree;
}

const std::shared_ptr<const Policy>& PolicyTree::policyFor(std::string_view folder) const
{
    if (m_byFolder.size() == 1)
        return m_byFolder.begin()->second;
    for (;; folder = folder == "/" ? "." : parentPath(folder)) {
        if (const auto found = m_byFolder.find(folder); found != m_byFolder.end())
            return found->second;
    }
}

} // namespace jobgate
