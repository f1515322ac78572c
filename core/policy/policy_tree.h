#pragma once

#include "policy/policy.h"

namespace jobgate {

/// Every policy of a workspace.
class PolicyTree {
public:
    /// Takes the policy files in any order. Fails if a team sets what it may not.
    static Result<PolicyTree, Findings> build(std::vector<LayerPtr> files, Date asOf);

    /// The policy files: the organisation's first, then the teams' by folder.
    const std::vector<LayerPtr>& files() const { return m_files; }
    /// The policy for cards in a folder, given from the root.
    const std::shared_ptr<const Policy>& policyFor(std::string_view folder) const;

private:
    std::vector<LayerPtr> m_files;
    StringMap<std::shared_ptr<const Policy>> m_byFolder;
};

} // namespace jobgate
