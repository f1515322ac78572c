#pragma once

#include "workspace/check.h"

namespace jobgate {

/// What a request names, resolved against the disk.
struct Scope {
    std::filesystem::path root;
    /// From the root.
    std::vector<std::string> paths;
    /// From the root; empty for the root's own.
    std::string policyFile;
    /// The request named the root, which then holds for every folder but another repository.
    bool isRootGiven = false;
};

/// Fails on a path that cannot be opened, and on paths of more than one workspace.
Result<Scope, Failure> scopeOf(const CheckRequest& request);

} // namespace jobgate
