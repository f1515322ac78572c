#pragma once

#include "cli/support/session.h"
#include "cli/support/validators.h"

#include <CLI/CLI.hpp>

namespace jobgate::cli {

/// Where each command's file registers it.
struct Commands {
    CLI::App& app;
    const Session& session;
    int exitStatus = 0;

    /// Adds a command under `parent`, and returns it with the options that it will be run with.
    template <typename Options>
    std::pair<CLI::App&, Options&> add(CLI::App& parent, const std::string& name, const std::string& description,
                                       int (*run)(const Options&, const Session&))
    {
        auto options = std::make_shared<Options>();
        CLI::App* command = parent.add_subcommand(name, description);
        command->callback([this, options, run] { exitStatus = run(*options, session); });
        return {*command, *options};
    }
};

void addCheck(Commands& commands);
void addRoute(Commands& commands);
void addPreflight(Commands& commands);
void addPlan(Commands& commands);
void addScan(Commands& commands);
void addPolicy(Commands& commands);
void addPolicyPull(Commands& commands, CLI::App& policy);
void addPolicyEdits(Commands& commands, CLI::App& policy);
void addRun(Commands& commands);
void addPacket(Commands& commands);
void addGuard(Commands& commands);
void addExplain(Commands& commands);
void addNew(Commands& commands);
void addImport(Commands& commands);
void addStatus(Commands& commands);
void addApply(Commands& commands);
void addClose(Commands& commands);
void addInit(Commands& commands);
void addBundle(Commands& commands);
void addDescriptions(Commands& commands);

} // namespace jobgate::cli
