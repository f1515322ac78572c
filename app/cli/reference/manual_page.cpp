#include "base/text.h"
#include "cli/reference/outline.h"
#include "system/files.h"

#include <QRegularExpression>

#include <utility>

namespace jobgate::cli {
namespace {

/// One line of text. Hyphens and quotes stay those of the keyboard, and what is between backticks is bold.
std::string roffText(std::string_view text)
{
    static const QRegularExpression code("`([^`]*)`");
    QString line = QString::fromUtf8(text);
    line.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq").replace('"', "\\(dq");
    return concat("\\&", line.replace(code, "\\fB\\1\\fR").toStdString(), "\n");
}

std::string roffEntry(const Parameter& parameter)
{
    return concat(".TP\n", roffText(concat("`", parameter.label(), "`")), roffText(parameter.description + "."));
}

/// The shared options are only named here; `shared` gains those that it lacks.
std::string roffCommand(const CommandOutline& command, std::vector<const Parameter*>& shared)
{
    std::string out = concat(".SS ", command.path, "\n", roffText(concat("`", command.path, "` ", command.synopsis())),
                             ".PP\n", roffText(command.summary + "."));
    std::vector<std::string_view> sharedNames;
    std::string_view group = "Options";
    for (const Parameter& parameter : command.parameters) {
        if (parameter.group == workspaceGroup) {
            sharedNames.emplace_back(parameter.option);
            if (std::ranges::find(shared, parameter.option, &Parameter::option) == shared.end())
                shared.push_back(&parameter);
        } else if (parameter.option != "--help") {
            if (!parameter.isArgument() && std::exchange(group, parameter.group) != parameter.group)
                out += concat(".PP\n", roffText(parameter.group + ":"));
            out += roffEntry(parameter);
        }
    }
    if (!sharedNames.empty())
        out += concat(".PP\n", roffText(concat(workspaceGroup, ": `", joined(sharedNames, "`, `"), "`.")));
    for (const std::string_view paragraph : split(command.notes, "\n"))
        out += concat(".PP\n", roffText(paragraph));
    return out;
}

} // namespace

std::string manualPage(const CommandOutline& program, std::string_view version)
{
    std::string commands;
    std::vector<const Parameter*> shared;
    for (const CommandOutline* command : program.flattened()) {
        if (command->commands.empty())
            commands += roffCommand(*command, shared);
    }
    std::string options;
    for (const Parameter* parameter : shared)
        options += roffEntry(*parameter);
    return QString::fromStdString(readResource("manual-page.roff"))
        .replace("{{version}}", QString::fromUtf8(version))
        .replace("{{commands}}\n", QString::fromStdString(commands))
        .replace("{{workspace options}}\n", QString::fromStdString(options))
        .toStdString();
}

} // namespace jobgate::cli
