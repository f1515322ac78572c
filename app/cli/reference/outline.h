#pragma once

#include <string>
#include <vector>

// The commands as data, from which `--help`, the manual page and the completions are all written.
namespace jobgate::cli {

/// What a shell can offer for a value, beside set words.
enum class Offer { Nothing, Files, Folders, GitRefs, Programs };

struct Parameter {
    /// `--format`; empty for an argument.
    std::string option;
    /// `FILE`; empty for an option that takes no value.
    std::string placeholder;
    /// Ends with the values to choose from, if they are few.
    std::string description;
    /// The heading that it is listed under.
    std::string group;
    bool required = false;
    bool repeats = false;
    std::vector<std::string> words = {};
    Offer offer = Offer::Nothing;

    bool isArgument() const { return option.empty(); }
    /// `--output FILE`, `PATH...`.
    std::string label() const;
};

/// The heading of the options that most commands share.
inline constexpr std::string_view workspaceGroup = "Workspace options";

struct CommandOutline {
    /// `show`.
    std::string name;
    /// `jobgate policy show`.
    std::string path;
    std::string summary;
    /// Paragraphs, one to a line, on the exit status and the like.
    std::string notes;
    /// Group by group; arguments come first, in their order.
    std::vector<Parameter> parameters = {};
    std::vector<CommandOutline> commands = {};

    /// What follows the path in a line of usage.
    std::string synopsis() const;
    /// Itself and every command below it, each before its own.
    std::vector<const CommandOutline*> flattened() const;
};

/// What `--help` prints.
std::string helpText(const CommandOutline& command);

/// The manual page, in roff.
std::string manualPage(const CommandOutline& program, std::string_view version);

std::string bashCompletions(const CommandOutline& program);
std::string zshCompletions(const CommandOutline& program);
std::string fishCompletions(const CommandOutline& program);

} // namespace jobgate::cli
