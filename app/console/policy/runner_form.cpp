#include "console/policy/runner_form.h"

#include "base/names.h"
#include "console/policy/entry_rows.h"
#include "console/support/qt_text.h"

#include <QSet>

namespace jobgate::console {
namespace {

/// One without defaults for a name that is no agent's.
RunnerPreset presetNamed(std::string_view agent)
{
    const auto* preset = std::ranges::find(runnerPresets, normalizedKey(agent), &RunnerPreset::agent);
    return preset == runnerPresets.end() ? RunnerPreset() : *preset;
}

QStringList usualClasses()
{
    return toQt(joined(usualRunnerClasses, " ")).split(' ');
}

RunnerText textOfRunner(const LayerView& view, const Runner& runner)
{
    const RunnerPreset preset = presetNamed(runner.agent);
    const bool isUsual = runner.endpoint == preset.endpoint;
    RunnerText text{.agent = toQt(runner.agent),
                    .command = view.text(runnerDetail(runner, "command")),
                    .api = toQt(runnerDetail(runner, "api")),
                    .endpoint = isUsual ? "" : view.text(runner.endpoint),
                    .model = view.text(runner.model),
                    .key = isUsual && runner.key == preset.key ? "" : view.text(runner.key),
                    .toolchains = runner.toolchains};
    for (const std::string& dataClass : runner.dataClasses)
        text.dataClasses << view.text(dataClass);
    return text;
}

} // namespace

RunnerForm describeRunnerForm(const LayerView& view, const Runner* listed, std::string_view name)
{
    RunnerForm form{.toolchainsClass = toQt(toolchainsClass)};
    for (const RunnerPreset& preset : runnerPresets)
        form.agents << AgentInfo{.value = toQt(preset.agent),
                                 .label = toQt(preset.label),
                                 .apis = toQt(preset.apis).split(' '),
                                 .endpoint = toQt(preset.endpoint),
                                 .key = toQt(preset.key)};
    form.agents << AgentInfo{.label = "Other program", .apis = toQt(joined(modelApiNames, " ")).split(' ')};
    const std::string_view agent = name.empty() ? runnerPresets.front().agent : presetNamed(name).agent;
    form.shown = listed ? textOfRunner(view, *listed) : RunnerText{.agent = toQt(agent), .dataClasses = usualClasses()};
    form.dataClasses = usualClasses() + QStringList{form.toolchainsClass} + form.shown.dataClasses;
    form.dataClasses.removeDuplicates();
    return form;
}

void takeRunnerText(PolicyEdit& edit, const RunnerText& shown, const RunnerText& typed)
{
    const bool isNew = edit.action == PolicyEdit::Action::Add;
    auto& details = edit.details.runner;
    const auto asSet = [](const QStringList& names) { return QSet(names.begin(), names.end()); };
    if (isNew || asSet(typed.dataClasses) != asSet(shown.dataClasses))
        details["data_classes"] = asSet(typed.dataClasses) == asSet(usualClasses())
                                      ? ""
                                      : concat("[", typed.dataClasses.join(',').toStdString(), "]");
    if (isNew || typed.toolchains != shown.toolchains)
        details["toolchains"] = typed.toolchains ? "true" : "";

    // These are written together: a key that the form shows as the default must not follow to another endpoint.
    const auto wayOut = [](const RunnerText& text) {
        return std::tie(text.agent, text.command, text.api, text.endpoint, text.model, text.key);
    };
    if (edit.values.empty() || (!isNew && wayOut(typed) == wayOut(shown)))
        return;
    const std::string agent = typed.agent.toStdString();
    const std::string api = typed.api.toStdString();
    std::string_view apis = presetNamed(agent).apis;
    details["agent"] = sameName(agent, edit.values.front()) ? "" : agent;
    details["command"] = typed.command.toStdString();
    details["api"] = api == takePiece(apis, " ") ? "" : api;
    details["endpoint"] = typed.endpoint.toStdString();
    details["model"] = typed.model.toStdString();
    details["key"] = typed.key.toStdString();
}

} // namespace jobgate::console
