#include "cli/reference/outline.h"

#include "base/text.h"

namespace jobgate::cli {

std::string Parameter::label() const
{
    return isArgument() ? concat(placeholder, repeats ? "..." : "")
                        : concat(option, placeholder.empty() ? "" : " ", placeholder);
}

std::string CommandOutline::synopsis() const
{
    if (!commands.empty())
        return "COMMAND ...";
    std::vector<std::string> parts;
    for (const Parameter& parameter : parameters) {
        if (!parameter.isArgument() && parameter.required)
            parts.push_back(parameter.label());
    }
    const auto isOptional = [](const Parameter& parameter) {
        return !parameter.isArgument() && !parameter.required && parameter.option != "--help";
    };
    if (std::ranges::any_of(parameters, isOptional))
        parts.emplace_back("[OPTIONS]");
    for (const Parameter& parameter : parameters) {
        const std::string label = concat(parameter.offer == Offer::Programs ? "-- " : "", parameter.label());
        if (parameter.isArgument())
            parts.push_back(parameter.required ? label : concat("[", label, "]"));
    }
    return joined(parts, " ");
}

std::vector<const CommandOutline*> CommandOutline::flattened() const
{
    std::vector all{this};
    for (const CommandOutline& command : commands)
        std::ranges::copy(command.flattened(), std::back_inserter(all));
    return all;
}

} // namespace jobgate::cli
