#include "commands/command_bans.h"

#include "commands/programs.h"

#include <utility>

namespace jobgate {
namespace {

enum class Fit { No, Undecided, Yes };

/// Whether a mode lets everyone write, or sets a user or group id.
bool opensPermissions(std::string_view mode)
{
    if (isNumber(mode))
        return ((mode.back() - '0') & 2) != 0 || (mode.size() >= 4 && mode[mode.size() - 4] >= '2');
    return std::ranges::any_of(split(mode, ","), [](std::string_view clause) {
        const std::size_t sign = clause.find_first_of("+=");
        if (sign == std::string_view::npos || clause.find_first_not_of("ugoa+=-rwxXst") != std::string_view::npos)
            return false;
        const std::string_view granted = clause.substr(sign, clause.find('-', sign) - sign);
        return contains(granted, "s") || (contains(granted, "w") && containsAnyOf(clause.substr(0, sign), "oa"));
    });
}

bool hasOption(WordSpan arguments, std::string_view option)
{
    const auto written = [&](const Word& word) {
        return word.text.starts_with(option) && (word.text.size() == option.size() || word.text[option.size()] == '=');
    };
    const auto hasLetter = [&](char letter) {
        return std::ranges::any_of(arguments, [&](const Word& word) {
            return word.isOption() && word.text[1] != '-' && contains(word.text, {&letter, 1});
        });
    };
    return std::ranges::any_of(arguments, written) ||
           (!option.starts_with("--") && std::ranges::all_of(option.substr(1), hasLetter));
}

/// Moves `at` past the operand `wanted`, if it comes next.
Fit findOperand(std::string_view program, WordSpan arguments, std::size_t& at, std::string_view wanted)
{
    const Program& known = programCalled(program);
    for (bool mayBeValue = false; at < arguments.size(); ++at) {
        const Word& word = arguments[at];
        if (word.isOption() || (word.text.starts_with('+') && program != "chmod")) {
            // Git's options are all known, so that `git --no-pager log push` is no push. Any other may take a value.
            mayBeValue = known.role != Role::Git && !contains(word.text, "=");
            at += known.role == Role::Git && known.takesValue(word.text) ? 1 : 0;
        } else if (folded(word.text) == folded(wanted) ||
                   (program == "chmod" && wanted == "777" && opensPermissions(word.text))) {
            ++at;
            return Fit::Yes;
        } else if (!std::exchange(mayBeValue, false) && (!known.chainsSubcommands || word.computed)) {
            return word.computed ? Fit::Undecided : Fit::No;
        }
    }
    return Fit::No;
}

Fit fitOf(const PolicyEntry& ban, WordSpan arguments)
{
    const std::vector<std::string_view> wanted = split(ban.normal, " ");
    std::size_t at = 0;
    for (const std::string_view word : std::span(wanted).subspan(1)) {
        const bool option = word.starts_with('-') && word.size() > 1;
        if (option && !hasOption(arguments, word))
            return Fit::No;
        if (const Fit fit = option ? Fit::Yes : findOperand(wanted.front(), arguments, at, word); fit != Fit::Yes)
            return fit;
    }
    return Fit::Yes;
}

/// The command that this one amounts to, where a ban would name it differently; else nothing.
std::vector<Word> equivalentCommand(const std::string& program, WordSpan arguments)
{
    if (program.starts_with("git-")) {
        std::vector<Word> command{{"git"}, {program.substr(4)}};
        command.insert(command.end(), arguments.begin(), arguments.end());
        return command;
    }
    for (std::size_t i = 0; i < arguments.size() && (program == "mkdir" || program == "install"); ++i) {
        const std::string& text = arguments[i].text;
        if (isOneOf(text, {"-m", "-pm", "--mode"}) && i + 1 < arguments.size())
            return {{"chmod"}, arguments[i + 1]};
        if (text.starts_with("--mode=") || text.starts_with("-m"))
            return {{"chmod"}, arguments[i].from(text.starts_with("--") ? 7 : 2)};
    }
    return {};
}

} // namespace

CommandBan findCommandBan(const Policy& policy, WordSpan command)
{
    const std::string program = programName(command.front().text);
    const WordSpan arguments = command.subspan(1);
    bool undecided = false;
    const auto covers = [&](const PolicyEntry& ban) {
        const Fit fit = fitOf(ban, arguments);
        undecided |= fit == Fit::Undecided;
        return fit == Fit::Yes;
    };
    Match match;
    policy.search("forbidden_commands", program, covers, match);
    if (const std::vector<Word> equivalent = equivalentCommand(program, arguments); !match && !equivalent.empty())
        return findCommandBan(policy, equivalent);
    return {match.entry, undecided && !match};
}

} // namespace jobgate
