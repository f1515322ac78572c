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
};

Result<Scope, Failure> scopeOf(const CheckRequest& request);

} // namespace jobgate
