#include "base/replacing.h"
#include "base/text.h"
#include "cli/reference/outline.h"

#include <array>

namespace jobgate::cli {
namespace {

constexpr std::string_view zshOpening = R"zsh(#compdef jobgate
# Completions for zsh, from `jobgate completions zsh`.

__jobgate_refs() {
    local -a refs=(${(f)"$(git for-each-ref --format='%(refname:short)' 2>/dev/null)"})
    compadd "$@" -a refs
}
)zsh";

constexpr std::string_view zshClosing = R"(
if [[ $funcstack[1] == _jobgate ]]; then
    _jobgate "$@"
else
    compdef _jobgate jobgate
fi
)";

std::string zshWord(std::string_view text)
{
    return concat("'", withReplacements(text, {{"'", "'\\''"}}), "'");
}

std::string zshFunctionName(const CommandOutline& command)
{
    return concat("_", joined(split(command.path, " "), "_"));
}

std::string zshAction(const Parameter& parameter)
{
    constexpr std::array actions{" ", "_files", "_files -/", "__jobgate_refs", "_normal"};
    const std::string_view action = actions.at(static_cast<std::size_t>(parameter.offer));
    if (parameter.words.empty())
        return std::string(action);
    const std::string words = concat("(", joined(parameter.words, " "), ")");
    return parameter.offer == Offer::Nothing
               ? words
               : concat("{_alternative \"words:name:", words, "\" \"others:path:", action, "\"}");
}

std::string zshSpecification(const Parameter& parameter)
{
    const std::string value =
        parameter.placeholder.empty() ? "" : concat(":", parameter.placeholder, ":", zshAction(parameter));
    const std::string_view repeats = parameter.repeats ? "*" : "";
    // Two more colons show a program's completions its own words alone.
    if (parameter.isArgument())
        return concat(repeats, parameter.offer == Offer::Programs ? "::" : "", value);
    return concat(repeats, parameter.option, value.empty() ? "[" : "=[",
                  withReplacements(parameter.description, {{"[", "\\["}, {"]", "\\]"}}), "]", value);
}

std::string zshFunction(const CommandOutline& command)
{
    std::string arguments = "    _arguments -S";
    for (const Parameter& parameter : command.parameters)
        arguments += concat(" \\\n        ", zshWord(zshSpecification(parameter)));
    const std::string name = zshFunctionName(command);
    if (command.commands.empty())
        return concat("\n", name, "() {\n", arguments, "\n}\n");

    std::string commands;
    for (const CommandOutline& below : command.commands)
        commands += concat("        ", zshWord(concat(below.name, ":", below.summary)), "\n");
    return concat("\n", name, "() {\n    local context state state_descr line\n    local -A opt_args\n",
                  "    local -a choices=(\n", commands, "    )\n", arguments,
                  " \\\n        ':command:{_describe command choices}' '*::argument:->below' && return\n",
                  "    [[ $state == below ]] && (( $+functions[", name, "_$words[1]] )) && ", name, "_$words[1]\n}\n");
}

} // namespace

std::string zshCompletions(const CommandOutline& program)
{
    std::string out(zshOpening);
    for (const CommandOutline* command : program.flattened())
        out += zshFunction(*command);
    return out.append(zshClosing);
}

} // namespace jobgate::cli
