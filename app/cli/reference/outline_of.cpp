#include "cli/reference/outline_of.h"

#include "base/text.h"
#include "diagnostics/rules.h"
#include "policy/keys.h"

namespace jobgate::cli {
namespace {

/// A placeholder such as `CARD|RULE` also says what a shell should offer.
void addOffers(Parameter& parameter)
{
    for (const std::string_view kind : split(parameter.placeholder, "|")) {
        if (isListed(kind, "FILE PATH CARD PACKET PLAN ALLOWLIST"))
            parameter.offer = Offer::Files;
        else if (kind == "DIR")
            parameter.offer = Offer::Folders;
        else if (kind == "REF")
            parameter.offer = Offer::GitRefs;
        else if (isListed(kind, "COMMAND SERVER"))
            parameter.offer = Offer::Programs;
        else if (kind == "RULE")
            std::ranges::for_each(rules, [&](const Rule& rule) { parameter.words.emplace_back(rule.name); });
        else if (kind == "KEY")
            std::ranges::for_each(policyKeys, [&](const PolicyKey& key) { parameter.words.emplace_back(key.name); });
    }
}

Parameter parameterOf(const CLI::Option& option, bool asArgument)
{
    // CLI11 writes a closed set of values after the type, as in `NAME:{a,b}`.
    const std::string typeAndChoices = option.get_type_name();
    const std::string type = typeAndChoices.substr(0, typeAndChoices.find(':'));
    const std::string choices = typeAndChoices.substr(type.size());
    Parameter parameter{.description = option.get_description(),
                        .group = asArgument ? "Arguments" : option.get_group(),
                        .required = option.get_required(),
                        .repeats = option.get_expected_max() > 1 || type == "..."};
    if (asArgument) {
        parameter.placeholder = type.empty() || type == "..." ? option.get_name(/*positional=*/true) : type;
    } else {
        parameter.option = "--" + option.get_lnames().front();
        parameter.placeholder = option.get_items_expected_max() > 0 ? type : "";
    }
    if (!asArgument && option.get_positional()) {
        parameter.description = concat("The same as ", type);
        parameter.required = false;
    }
    for (const std::string_view choice : split(choices, ":{,}"))
        parameter.words.emplace_back(choice);
    if (parameter.words.size() == 1)
        parameter.placeholder = parameter.words.front();
    else if (!parameter.words.empty())
        parameter.description += concat(". One of: ", joined(parameter.words, ", "));
    addOffers(parameter);
    return parameter;
}

} // namespace

std::string commandPath(const CLI::App& command)
{
    return command.get_parent() ? concat(commandPath(*command.get_parent()), " ", command.get_name())
                                : command.get_name();
}

CommandOutline outlineOf(const CLI::App& command)
{
    CommandOutline outline{command.get_name(), commandPath(command), command.get_description(), command.get_footer()};
    for (const CLI::Option* option : command.get_options()) {
        if (option->get_positional())
            outline.parameters.push_back(parameterOf(*option, true));
        if (option->nonpositional())
            outline.parameters.push_back(parameterOf(*option, false));
    }
    std::ranges::stable_sort(outline.parameters, {}, [](const Parameter& parameter) {
        return std::tuple(!parameter.isArgument(), parameter.group == workspaceGroup, parameter.group != "Options",
                          parameter.option == "--help");
    });
    for (const CLI::App* below : command.get_subcommands({}))
        outline.commands.push_back(outlineOf(*below));
    return outline;
}

} // namespace jobgate::cli
