#include "base/text.h"
#include "cli/support/workspace_options.h"
#include "gates/verdict/gate_answer.h"

namespace jobgate::cli {
namespace {

struct PreflightOptions {
    WorkspaceOptions workspace;
    std::string card;
};

int runPreflight(const PreflightOptions& options, const Session& session)
{
    const auto verdict = checkOne(options.workspace.request({options.card}, session));
    if (!verdict)
        return session.fail(verdict.error());
    const GateAnswer answer = answerOf(*verdict, Gate::Preflight);
    if (answer.passes)
        session.out.text << "ALLOW_SANDBOX\n";
    else
        session.err.text << concat("REFUSE\n- ", joined(answer.reasons, "\n- "), "\n");
    return answer.passes ? 0 : 1;
}

} // namespace

void addPreflight(Commands& commands)
{
    auto [command, options] = commands.add(
        commands.app, "preflight", "Allow or refuse one card's tools, data and budgets on a free host", runPreflight);
    command.add_option("CARD", options.card, "A card with a host section")
        ->type_name("")
        ->required()
        ->check(notEmpty());
    options.workspace.addTo(command);
    command.footer("Exit status: 0 with ALLOW_SANDBOX; 1 with REFUSE and the reasons on standard error.");
}

} // namespace jobgate::cli
