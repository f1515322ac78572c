#include "sprint/agents/agent_sandbox.h"

#include "base/json_writer.h"
#include "base/paths.h"
#include "base/replacing.h"
#include "base/text.h"
#include "gateway/agent_variables.h"
#include "sandbox/installation.h"
#include "sandbox/toolchains.h"
#include "sprint/agents/agent_limits.h"
#include "sprint/agents/agent_preset.h"
#include "sprint/agents/prompt.h"

namespace jobgate {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view agentsHome = "/home/agent";
constexpr std::string_view agentsFolder = "/job";

std::string gatewayUrl()
{
    return concat("http://127.0.0.1:", gatewayPort);
}

Result<AgentLaunch> withProgram(Sandbox sandbox, const Runner& runner, const GitTree& checkout)
{
    const AgentPreset* preset = presetFor(runner.agent);
    auto command = showProgram(sandbox, preset ? std::vector{runner.agent} : runner.command, checkout.top);
    if (!command)
        return Error{
            concat("the runner ", quote(runner.name), " cannot start: ", command.error().message,
                   preset ? concat("; `npm install --global ", preset->package, "` installs ", preset->label) : "")};
    // The installation may hold them.
    hideUsersFiles(sandbox, checkout);
    return AgentLaunch{std::move(sandbox), std::move(*command)};
}

Sandbox sandboxWithoutToolchains(const GitTree& checkout)
{
    Sandbox sandbox{fs::path(agentsHome)};
    hideUsersFiles(sandbox, checkout);
    // Other projects, and the settings of package managers, are kept here on some systems.
    for (const char* folder : {"/usr/src", "/usr/etc", "/usr/local/src", "/usr/local/etc"})
        sandbox.hide(folder);
    return sandbox;
}

void pointAtGateway(Environment& variables, ModelApi api)
{
    for (const std::string_view name : {std::string_view("JOBGATE_MODEL_URL"), variablesOf(api).baseUrl})
        variables[std::string(name)] = gatewayUrl();
    for (const std::string_view name : {std::string_view("JOBGATE_MODEL_KEY"), variablesOf(api).key})
        variables[std::string(name)] = placeholderKey;
}

void applyPreset(AgentLaunch& launch, const AgentPreset& preset, const Verdict& job, const Runner& runner)
{
    std::vector<std::string> tools = preset.free;
    std::ranges::copy_if(preset.tools, std::back_inserter(tools), [&](const std::string& tool) {
        return standingOfTool(job, runner, tool) == ToolStanding::OnCard;
    });
    std::string toolList;
    JsonWriter json(toolList);
    json.array(tools, [&](const std::string& tool) { json.value(tool); });
    const auto filled = [&, prompt = promptFor(job), url = gatewayUrl(),
                         names = joined(tools, ",")](const std::string& text) {
        return withReplacements(text, {{"{prompt}", prompt},
                                       {"{url}", url},
                                       {"{key}", placeholderKey},
                                       {"{model}", runner.model},
                                       {"{tools}", names},
                                       {"{tool_list}", toolList}});
    };

    for (const std::string& word : preset.arguments) {
        if (!runner.model.empty() || !contains(word, "{model}"))
            launch.command.push_back(filled(word));
    }
    Environment& variables = launch.sandbox.environment;
    for (const auto& [name, value] : preset.variables)
        variables[name] = filled(value);
    if (const auto more = preset.variablesByApi.find(std::string(nameOf(*runner.api)));
        more != preset.variablesByApi.end())
        variables.insert(more->second.begin(), more->second.end());
    for (const auto& [name, text] : preset.files)
        launch.sandbox.mounts.push_back({Mount::Kind::Text, fs::path(variables["HOME"]) / name, filled(text)});
}

} // namespace

Result<AgentLaunch> launchOfProgram(const Runner& runner, const GitTree& checkout)
{
    return withProgram(sandboxWithoutToolchains(checkout), runner, checkout);
}

Result<AgentLaunch> launchForJob(const Verdict& job, const Runner& runner, const GitTree& checkout,
                                 const fs::path& copy)
{
    auto dependencies = runner.toolchains ? findDependencies(checkout) : std::vector<std::string>();
    if (!dependencies)
        return dependencies.error();
    auto launch = withProgram(runner.toolchains ? sandboxWithToolchains(copy, {checkout, job, std::move(*dependencies)})
                                                : sandboxWithoutToolchains(checkout),
                              runner, checkout);
    if (!launch)
        return launch;
    if (!runner.toolchains) {
        launch->sandbox.mounts.push_back({Mount::Kind::Writable, agentsFolder, copy});
        launch->sandbox.folder = normalPath(childPath(agentsFolder, checkout.prefix));
    }

    Environment& variables = launch->sandbox.environment;
    // Bytecode would pass for the agent's own work wherever the repository does not ignore it.
    variables.insert({{"PYTHONDONTWRITEBYTECODE", "1"}, {"DO_NOT_TRACK", "1"}, {"NO_COLOR", "1"}});
    if (runner.api)
        pointAtGateway(variables, *runner.api);
    if (!runner.model.empty())
        variables["JOBGATE_MODEL"] = runner.model;
    if (const AgentPreset* preset = presetFor(runner.agent)) {
        applyPreset(*launch, *preset, job, runner);
    } else {
        for (std::string& word : launch->command)
            word = withReplacements(word, {{"{goal}", goalOf(job)}});
    }
    return launch;
}

} // namespace jobgate
