#include "base/text.h"
#include "cli/support/workspace_options.h"
#include "gates/verdict/gate_answer.h"

namespace jobgate::cli {
namespace {

struct PlanOptions {
    WorkspaceOptions workspace;
    std::string plan;
};

int runPlan(const PlanOptions& options, const Session& session)
{
    const auto verdict = checkOne(options.workspace.request({options.plan}, session));
    if (!verdict)
        return session.fail(verdict.error());
    const GateAnswer answer = answerOf(*verdict, Gate::Plan);
    session.out.text << (answer.passes ? "assumption gate passed\n"
                                       : concat("assumption gate failed:\n- ", joined(answer.reasons, "\n- "), "\n"));
    return answer.passes ? 0 : 1;
}

} // namespace

void addPlan(Commands& commands)
{
    auto [command, options] = commands.add(
        commands.app, "plan", "Check that a plan assumes nothing that the policy or a citation does not back", runPlan);
    command.add_option("PLAN", options.plan, "A plan, or a card that has one")
        ->type_name("")
        ->required()
        ->check(notEmpty());
    CLI::Option* allowlist =
        command.add_option("ALLOWLIST", options.workspace.policy, "A policy file; the same as --policy")
            ->type_name("")
            ->check(notEmpty());
    options.workspace.addTo(command);
    allowlist->excludes("--policy");
    command.footer("Exit status: 0 passed; 1 failed, with the reasons on standard output.");
}

} // namespace jobgate::cli
