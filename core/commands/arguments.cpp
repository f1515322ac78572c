#include "commands/arguments.h"

#include "base/names.h"
#include "commands/option_parser.h"

namespace jobgate {
namespace {

class ArgumentReader {
public:
    ArgumentReader(ValueReader& values, const Program& program, WordSpan arguments)
        : m_values(values), m_program(program), m_parser(program, arguments, OptionParser::Mode::Lenient)
    {
    }

    void read()
    {
        const std::size_t first = m_values.mentionCount();
        while (const std::optional<Argument> argument = m_parser.next()) {
            if (!argument->isOption)
                readOperand(argument->word);
            else if (argument->value)
                readOptionValue(argument->name, argument->kind, *argument->value);
            else
                readBareOption(argument->word);
        }
        if (m_port)
            m_values.setPort(m_port->text, *m_port, first);
    }

private:
    const Word* peek() const { return m_parser.rest().empty() ? nullptr : &m_parser.rest().front(); }

    /// The table gives it no value, but its name may say that the next word is one.
    void readBareOption(const Word& option)
    {
        if (!containsAnyOf(option.text, "/ ") && m_values.credentialEntry(option.text))
            m_values.readNamed(option, peek() && !peek()->text.starts_with("--") ? m_parser.take() : Word());
        else if (peek() && !peek()->isOption() && takesNextWord(option.text))
            m_values.readNamed(option, m_parser.take());
        else
            m_values.readValue(option);
    }

    /// Whether an option that we know only by its name is surely followed by its value.
    static bool takesNextWord(std::string_view option)
    {
        const Meaning meaning = meaningOf(option);
        return meaning == Meaning::Pattern
                   ? isListed(wordsOf(option).back(), "exclude ignore pattern patterns grep regex filter xpath base")
                   : meaning != Meaning::None && meaning != Meaning::NotAHost;
    }

    void readOptionValue(const Word& name, OptionKind kind, const Word& value)
    {
        const std::string_view text = value.text;
        m_patternGiven |= kind == OptionKind::Pattern || kind == OptionKind::PatternFile;
        // The command reader follows it.
        if (kind == OptionKind::Script)
            return;
        if (kind == OptionKind::Text || kind == OptionKind::Pattern || kind == OptionKind::Module) {
            m_values.readText(value);
        } else if (kind == OptionKind::Output) {
            m_values.readWrittenPath(value);
        } else if (kind == OptionKind::Host && !text.starts_with('/')) {
            m_values.readAddress(text, value, m_program.usualPort);
        } else if (kind == OptionKind::User) {
            m_values.add(Mention::Kind::User, text.substr(0, text.find(':')), value);
        } else if (kind == OptionKind::Login) {
            const bool withUser =
                m_program.role == Role::Fetcher && contains(text, ":") && !text.starts_with("secret:");
            m_values.readCredential(name, text.substr(withUser ? text.find(':') + 1 : 0), value);
        } else if (kind == OptionKind::Port && m_program.role == Role::Container) {
            readPublishedPort(name, value);
        } else if (kind == OptionKind::Port && isNumber(text)) {
            m_port = value;
        } else if (kind == OptionKind::Retries && isNumber(text)) {
            m_values.add(Mention::Kind::Retries, text, value);
        } else if (m_program.role == Role::Fetcher && isOneOf(name.text, {"-b", "--cookie"}) && contains(text, "=")) {
            m_values.readCredential(name, text.substr(text.find('=') + 1), value);
        } else if (name.text.starts_with("-D") && name.text.size() > 2) {
            m_values.readNamed(name.from(2), value);
        } else {
            m_values.readNamed(name, value);
        }
    }

    /// `[ADDRESS:]PORT:PORT` opens a port on the host; after `login`, the same letter takes a password.
    void readPublishedPort(const Word& name, const Word& value)
    {
        const std::vector<std::string_view> parts = split(value.text, ":/");
        if (followsSubcommand("login"))
            m_values.readCredential(name, value.text, value);
        else if (const auto port = std::ranges::find_if(parts, isNumber); port != parts.end())
            m_values.readAddress(concat("localhost:", *port), value);
    }

    void readOperand(const Word& word)
    {
        const bool first = m_operands.empty();
        const std::string_view text = word.text;
        const Role role = m_program.role;
        if (role == Role::Printer || (m_program.takesPattern() && first && !m_patternGiven) ||
            (!m_program.notation.empty() && text.starts_with(m_program.notation))) {
            m_values.readText(word);
        } else if (role == Role::Connector && isNumber(text) && text.size() <= 5) {
            m_port = word;
        } else if (isAddress(word, first)) {
            m_values.readText(word);
            m_values.readAddress(text, word, m_program.usualPort);
        } else if (isRemotePath(text)) {
            m_values.readAddress(text.substr(0, text.find(':')), word, 22);
        } else if (isAssignment(text) && !text.substr(text.find('=')).starts_with("==")) {
            readAssignment(m_values, word);
        } else if (peek() && !first && isListed(m_operands.back(), "set config") && m_values.credentialEntry(text)) {
            m_values.readNamed(word, m_parser.take());
        } else if (m_operands.size() == 1 && isListed(m_operands.front(), m_program.loginCommand)) {
            m_values.readCredential({std::string(unnamed::tokenAfterLogin), word.span}, text, word);
        } else if (m_program.hasRole(Role::Writer, Role::FolderMaker, Role::Copier, Role::Mover)) {
            m_values.readWrittenPath(word);
        } else {
            const bool importPath = m_program.takesImportPaths && !followsSubcommand("get install run download");
            m_values.readValue(word, importPath ? Meaning::NotAHost : Meaning::None);
        }
        m_operands.push_back(text);
    }

    bool followsSubcommand(std::string_view names) const
    {
        const auto early = std::span(m_operands).first(std::min<std::size_t>(m_operands.size(), 2));
        return std::ranges::any_of(early, [&](std::string_view operand) { return isListed(operand, names); });
    }

    /// `host:path`, as ssh's companions take it.
    bool isRemotePath(std::string_view text) const
    {
        const std::size_t colon = text.find(':');
        if (colon >= text.find('/') || colon < 2 || contains(text, "://"))
            return false;
        return m_program.role == Role::RemoteCopier ||
               (m_program.role == Role::Git && followsSubcommand("clone ls-remote remote submodule"));
    }

    bool isAddress(const Word& word, bool first) const
    {
        if (m_program.role == Role::Connector)
            return first;
        const bool local = word.text.starts_with("file:") || word.text.starts_with('/') || word.text.starts_with('+');
        return m_program.role == Role::Fetcher && !local && word.text != "-" &&
               (!isNumber(word.text) || word.text.size() > 5);
    }

    ValueReader& m_values;
    const Program& m_program;
    OptionParser m_parser;
    std::vector<std::string_view> m_operands;
    bool m_patternGiven = false;
    std::optional<Word> m_port;
};

} // namespace

void readArguments(ValueReader& values, const Program& program, WordSpan arguments)
{
    ArgumentReader(values, program, arguments).read();
}

void readAssignment(ValueReader& values, const Word& word)
{
    const std::size_t equals = word.text.find('=');
    values.readNamed({word.text.substr(0, equals), word.span}, word.from(equals + 1));
}

} // namespace jobgate
