#include "base/text.h"
#include "cli/reference/outline.h"
#include "report/markup/widths.h"

namespace jobgate::cli {
namespace {

constexpr std::size_t helpWidth = 80;

/// `lead`, then `text` in lines that all start where `lead` ends.
std::string hanging(std::string lead, std::string_view text)
{
    const std::size_t indent = lead.size();
    std::string out = std::move(lead);
    std::size_t column = indent;
    for (const std::string_view word : split(text, " ")) {
        if (column > indent && column + 1 + word.size() > helpWidth) {
            out.append("\n").append(indent, ' ');
            column = indent;
        }
        const std::string_view gap = column > indent ? " " : "";
        out.append(gap).append(word);
        column += gap.size() + word.size();
    }
    return out + '\n';
}

} // namespace

std::string helpText(const CommandOutline& command)
{
    std::size_t width = 0;
    for (const CommandOutline& below : command.commands)
        width = std::max(width, below.name.size());
    for (const Parameter& parameter : command.parameters)
        width = std::max(width, parameter.label().size());

    std::string out = concat(hanging("", command.summary + "."), "\n",
                             hanging(concat("Usage: ", command.path, " "), command.synopsis()));
    std::string_view heading;
    const auto addRow = [&](std::string_view group, std::string_view label, std::string_view description) {
        if (heading != group)
            out += concat("\n", group, ":\n");
        heading = group;
        out += hanging(concat("  ", padded(label, width + 2)), description);
    };
    for (const CommandOutline& below : command.commands)
        addRow("Commands", below.name, below.summary);
    for (const Parameter& parameter : command.parameters)
        addRow(parameter.group, parameter.label(), parameter.description);
    for (const std::string_view paragraph : split(command.notes, "\n"))
        out += concat("\n", hanging("", paragraph));
    return out;
}

} // namespace jobgate::cli
