#include "commands/option_parser.h"

#include <utility>

namespace jobgate {
namespace {

// Each letter keeps a copy of what follows it.
constexpr std::size_t longestCluster = 16;
constexpr std::size_t longestClusterValue = 4096;

void addOptions(const Program& program, const Argument& argument, std::vector<ParsedArguments::Option>& options)
{
    const std::string& text = argument.word.text;
    const bool onlyFlags = argument.kind == OptionKind::None && !argument.flags.empty();
    // Where only listed options pass, the sign that ends a cluster counts as one: curl has `-#`.
    const bool withSign = onlyFlags && program.acceptedOptions != anyOption;
    for (std::size_t i = 1; i < text.size() && i <= argument.flags.size() + (withSign ? 1 : 0); ++i) {
        if (!isDigit(text[i]))
            options.push_back({{'-', text[i]},
                               OptionKind::None,
                               {i < longestCluster ? text.substr(i + 1, longestClusterValue) : ""}});
    }
    if (!onlyFlags)
        options.push_back({argument.name.text, argument.kind, argument.value.value_or(Word())});
}

} // namespace

const Word& OptionParser::take()
{
    return std::exchange(m_rest, m_rest.subspan(1)).front();
}

std::optional<Argument> OptionParser::next()
{
    while (!m_optionsEnded && !m_rest.empty() && m_rest.front().text == "--") {
        take();
        m_optionsEnded = m_mode == Mode::Exact || !m_program.passesArgumentsOn();
    }
    if (m_rest.empty())
        return std::nullopt;
    const Word& word = take();
    const bool isShellOption = m_program.role == Role::Shell && (word.text == "-" || word.text.starts_with('+'));
    if (m_optionsEnded || (!word.isOption() && !isShellOption))
        return Argument{word};
    Argument option = wholeOption(word);
    // Some tools write long options with one dash.
    const bool isLongName = option.name.text.size() > 2 &&
                            (option.kind != OptionKind::None || isListed(option.name.text, m_program.barredOptions));
    if (word.text[1] != '-' && !isLongName && !m_program.singleDashOptions)
        readCluster(option);
    if (takesNextWord(option))
        option.value = take();
    return option;
}

Argument OptionParser::wholeOption(const Word& word) const
{
    const std::size_t equals = word.text.find('=');
    Argument option{word, true, {word.text.substr(0, equals), word.span}};
    if (option.name.text.size() > 2)
        option.kind = m_program.kindOf(option.name.text);
    if (equals != std::string::npos)
        option.value = word.from(equals + 1);
    return option;
}

void OptionParser::readCluster(Argument& option) const
{
    const std::string_view text = option.word.text;
    // In `-Dfoo=1`, the `o` is no option.
    const bool onlyFirst =
        m_mode == Mode::Lenient && (m_program.passesArgumentsOn() || m_program.role == Role::Container);
    for (std::size_t i = 1; i < text.size() && (i == 1 || (isAlphanumeric(text[i]) && !onlyFirst)); ++i) {
        const std::string name{'-', text[i]};
        option.kind = m_program.kindOf(name);
        if (option.kind != OptionKind::None) {
            option.name.text = name;
            option.value = i + 1 < text.size() ? std::optional(option.word.from(i + 1)) : std::nullopt;
            return;
        }
        option.flags = text.substr(1, i);
    }
}

bool OptionParser::takesNextWord(const Argument& option) const
{
    if (option.kind == OptionKind::None || option.value || m_rest.empty() ||
        isListed(option.name.text, m_program.joinedOptions))
        return false;
    return m_mode == Mode::Exact || !m_rest.front().isOption() || option.kind == OptionKind::Login ||
           option.kind == OptionKind::Pattern;
}

bool ParsedArguments::has(std::string_view names) const
{
    return std::ranges::any_of(options, [&](const Option& option) { return isListed(option.name, names); });
}

const ParsedArguments::Option* ParsedArguments::find(OptionKind kind) const
{
    const auto found = std::ranges::find(options, kind, &Option::kind);
    return found == options.end() ? nullptr : &*found;
}

ParsedArguments parseArguments(const Program& program, WordSpan arguments)
{
    ParsedArguments parsed;
    OptionParser parser(program, arguments, OptionParser::Mode::Exact);
    while (const std::optional<Argument> argument = parser.next()) {
        if (argument->isOption) {
            addOptions(program, *argument, parsed.options);
            if (program.runsAnother() &&
                (argument->kind == OptionKind::Script || argument->kind == OptionKind::Module)) {
                parsed.rest = parser.rest();
                break;
            }
        } else if (program.runsAnother() && parsed.operands.size() == program.operandsBeforeCommand) {
            parsed.rest = arguments.last(parser.rest().size() + 1);
            break;
        } else {
            parsed.operands.push_back(argument->word.text);
        }
    }
    return parsed;
}

} // namespace jobgate
