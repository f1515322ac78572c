#include "cli/workspace_options.h"

namespace jobgate::cli {

void addPolicy(Commands& commands)
{
    CLI::App& policy = *commands.app.add_subcommand("policy", "Show, edit, lint and compare policies");
    policy.require_subcommand(1);
    addPolicyEdits(commands, policy);
}

} // namespace jobgate::cli
