#pragma once

#include "cli/commands.h"
#include "workspace/check.h"

namespace jobgate::cli {

/// The options of every command that judges cards.
struct WorkspaceOptions {
    std::string root;
    std::string policy;
    std::string policyRef;
    std::string asOf;

    /// `--root` and `--policy` alone.
    void addPlaceTo(CLI::App& command);
    void addTo(CLI::App& command);
    CheckRequest request(const std::vector<std::string>& paths, const Session& session) const;
};

/// Refuses an empty argument, which is what an unset shell variable leaves behind.
CLI::Validator notEmpty();

} // namespace jobgate::cli
