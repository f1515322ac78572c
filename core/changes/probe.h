#pragma once

#include "policy/policy_tree.h"

#include <filesystem>

namespace jobgate {

enum class ProbeKind { Host, Tool, Path };

struct ProbeAnswer {
    bool passes = false;
    /// The entry that allows or bans the value, that has expired, or that nearly fits; else null.
    const PolicyEntry* entry = nullptr;
    /// A sentence that is safe to print, with values between backticks.
    std::string why;
};

/// Whether a job in `folder` could name this host, tool or path. The gates answer, about a job made for the purpose.
ProbeAnswer probe(const std::filesystem::path& root, const PolicyTree& policies, const std::string& folder,
                  ProbeKind kind, std::string_view value);

} // namespace jobgate
