#include "runtime/arguments.h"

#include "base/paths.h"
#include "runtime/shell.h"

namespace jobgate {
namespace {

class ArgumentReader {
public:
    ArgumentReader(ValueReader& values, const Program& program, Words arguments)
        : m_values(values), m_program(program), m_arguments(arguments)
    {
    }

    void read()
    {
        for (bool optionsEnded = false; m_next < m_arguments.size();) {
            const Word& word = m_arguments[m_next++];
            if (word.text == "--" && m_program.role != Role::Unknown)
                optionsEnded = true;
            else if (word.isOption() && !optionsEnded)
                readOption(word);
            else
                readOperand(word);
        }
        if (m_port)
            m_values.setPort(m_port->text, *m_port);
    }

private:
    const Word* peek() const { return m_next < m_arguments.size() ? &m_arguments[m_next] : nullptr; }

    void readOption(const Word& word)
    {
        const std::size_t equals = word.text.find('=');
        const bool isShort = word.text[1] != '-' && !m_program.takesValue(word.text);
        if (isShort && readShortOptions(word))
            return;
        const Word name{word.text.substr(0, equals), word.span};
        if (equals != std::string::npos) {
            readOptionValue(name, word.from(equals + 1));
        } else if (peek() && m_program.takesValue(name.text)) {
            readOptionValue(name, m_arguments[m_next++]);
        } else if (!containsAnyOf(name.text, "/ ") && m_values.credentialEntry(name.text)) {
            m_values.readNamed(name, peek() && !peek()->text.starts_with("--") ? m_arguments[m_next++] : Word());
        } else if (peek() && !peek()->isOption() && takesNextWord(name.text)) {
            m_values.readNamed(name, m_arguments[m_next++]);
        } else {
            m_values.readValue(word);
        }
    }

    /// Whether an option that we know only by its name is surely followed by its value.
    static bool takesNextWord(std::string_view option)
    {
        const Meaning meaning = meaningOf(option);
        return meaning == Meaning::Pattern ? isOneOf(option, {"--exclude", "--ignore"})
                                           : meaning != Meaning::None && meaning != Meaning::NotAHost;
    }

    /// Reads a cluster such as `-sSLo FILE`, if one of its letters takes a value.
    bool readShortOptions(const Word& word)
    {
        if (m_program.role == Role::Client && isListed("mysql", m_program.names) && word.text.starts_with("-p") &&
            word.text.size() > 2) {
            m_values.readCredential({"-p", word.span}, word.text.substr(2), word);
            return true;
        }
        const bool clusters = m_program.role != Role::Unknown && m_program.role != Role::Container;
        for (std::size_t i = 1; i < word.text.size() && isLetter(word.text[i]) && (clusters || i == 1); ++i) {
            const Word name{{'-', word.text[i]}, word.span};
            if (!m_program.takesValue(name.text))
                continue;
            if (i + 1 < word.text.size())
                readOptionValue(name, word.from(i + 1));
            else if (peek())
                readOptionValue(name, m_arguments[m_next++]);
            return true;
        }
        return false;
    }

    void readOptionValue(const Word& name, const Word& value)
    {
        const std::string_view text = value.text;
        m_patternGiven |= isOneOf(name.text, {"-e", "-f", "--regexp", "--file", "--expression", "--from-file"});
        if (isListed(name.text, m_program.textOptions)) {
            m_values.readText(value);
        } else if (isListed(name.text, m_program.hostOptions) && !text.starts_with('/')) {
            m_values.readAddress(text, value, m_program.number);
        } else if (isListed(name.text, m_program.userOptions)) {
            m_values.add(Mention::Kind::User, text.substr(0, text.find(':')), value);
        } else if (isListed(name.text, m_program.loginOptions)) {
            const bool withUser = contains(text, ":") && !text.starts_with("secret:");
            m_values.readCredential(name, text.substr(withUser ? text.find(':') + 1 : 0), value);
        } else if (m_program.number == 22 && isOneOf(name.text, {"-p", "-P"}) && isNumber(text)) {
            m_port = value;
        } else if (name.text.starts_with("-D") && name.text.size() > 2) {
            m_values.readNamed(name.from(2), value);
        } else {
            m_values.readNamed(name, value);
        }
    }

    void readOperand(const Word& word)
    {
        const bool first = m_operands++ == 0;
        const std::string_view text = word.text;
        const std::size_t colon = text.find(':');
        const Role role = m_program.role;
        if (role == Role::Printer || (role == Role::Searcher && first && !m_patternGiven)) {
            m_values.readText(word);
        } else if (isNumber(text) && text.size() <= 5 && (role == Role::Connector || followsPortOption())) {
            m_port = word;
        } else if (isAddress(word, first)) {
            m_values.readText(word);
            m_values.readAddress(text, word, m_program.number);
        } else if (role == Role::Copier && colon < text.find('/') && colon > 1 && !contains(text, "://")) {
            m_values.readAddress(text.substr(0, colon), word, m_program.number);
        } else if (const std::size_t length = variableNameLength(text);
                   length > 0 && text.substr(length).starts_with('=') && !text.substr(length).starts_with("==")) {
            readAssignment(m_values, word);
        } else {
            m_values.readValue(word);
        }
    }

    bool followsPortOption() const
    {
        return m_program.role == Role::Client && m_next > 1 && isOneOf(m_arguments[m_next - 2].text, {"-p", "-P"});
    }

    bool isAddress(const Word& word, bool first) const
    {
        if (m_program.role == Role::Connector)
            return first;
        const bool local = word.text.starts_with("file:") || word.text.starts_with('/') || word.text.starts_with('+');
        return m_program.role == Role::Fetcher && !local && word.text != "-" &&
               !(isNumber(word.text) && word.text.size() <= 5);
    }

    ValueReader& m_values;
    const Program& m_program;
    Words m_arguments;
    std::size_t m_next = 0;
    int m_operands = 0;
    bool m_patternGiven = false;
    std::optional<Word> m_port;
};

} // namespace

void readArguments(ValueReader& values, const Program& program, Words arguments)
{
    ArgumentReader(values, program, arguments).read();
}

void readAssignment(ValueReader& values, const Word& word)
{
    const std::size_t equals = word.text.find('=');
    values.readNamed({word.text.substr(0, equals), word.span}, word.from(equals + 1));
}

} // namespace jobgate
