#include "runtime/shell.h"

#include <optional>
#include <utility>

namespace jobgate {
namespace {

constexpr int deepestSubshell = 16;

class ShellReader {
public:
    ShellReader(const Word& script, const StringMap<std::string>& variables)
        : m_text(script.text), m_span(script.span), m_variables(variables)
    {
        // A name that stands anywhere without its `$` may be assigned, read or looped over, so its value is unknown.
        for (std::size_t i = 0; i < m_text.size() && !variables.empty(); ++i) {
            const std::size_t length = variableNameLength(m_text.substr(i));
            const std::string_view before = m_text.substr(0, i);
            if (length > 0 && !before.ends_with('$') && !before.ends_with("${"))
                m_assigned.emplace(m_text.substr(i, length), true);
            i += length;
        }
    }

    Result<std::vector<SimpleCommand>> read()
    {
        readList('\0', {});
        if (m_document)
            fail("a here-document is not closed");
        if (m_failure)
            return std::move(*m_failure);
        return std::move(m_commands);
    }

private:
    struct Pending {
        SimpleCommand command;
        std::optional<Word> word;
        std::optional<Redirection> redirected;
    };

    struct HereDocument {
        std::string_view end;
        bool quoted;
        bool indented;
    };

    char peek(std::size_t ahead = 0) const { return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : '\0'; }
    bool more() const { return m_at < m_text.size() && !m_failure; }

    void fail(std::string cause)
    {
        if (!m_failure)
            m_failure = Error{std::move(cause)};
    }

    void append(Pending& pending, std::string_view text, bool computed = false)
    {
        if (!pending.word)
            pending.word = Word{{}, m_span};
        pending.word->text += text;
        pending.word->computed |= computed;
    }

    void endWord(Pending& pending)
    {
        if (!pending.word)
            return;
        const bool brace = isOneOf(pending.word->text, {"{", "}", "[", "[[", "{}"});
        pending.word->computed &= !brace;
        if (pending.redirected)
            pending.command.files.push_back({*pending.word, pending.redirected->reads, pending.redirected->writes});
        else
            pending.command.words.push_back(std::move(*pending.word));
        pending.word.reset();
        pending.redirected.reset();
    }

    void endCommand(Pending& pending)
    {
        endWord(pending);
        if (pending.redirected)
            fail("a redirection has no file");
        SimpleCommand next{.depth = pending.command.depth, .substituted = pending.command.substituted};
        if (!pending.command.words.empty() || !pending.command.files.empty() || pending.command.hasDocument)
            m_commands.push_back(std::exchange(pending.command, std::move(next)));
    }

    void readJoint(Pending& pending, char c)
    {
        endCommand(pending);
        if (!m_commands.empty() && m_commands.back().joint.empty())
            m_commands.back().joint = m_text.substr(m_at - 1, peek() == c && c != '\n' ? 2 : 1);
        if (c == '\n' && m_document)
            skipDocument(pending);
    }

    /// Reads what follows `<<`. The text itself starts on the next line.
    void openDocument(Pending& pending)
    {
        const bool indented = peek() == '-';
        m_at = std::min(m_text.find_first_not_of(" \t", m_at + (indented ? 1 : 0)), m_text.size());
        const std::string_view rest = m_text.substr(m_at);
        std::string_view end = rest.substr(0, rest.find_first_of(" \t\n;|&>"));
        m_at += end.size();
        const bool quoted = end.size() > 2 && containsAnyOf(end.substr(0, 1), "'\"") && end.back() == end.front();
        end = quoted ? end.substr(1, end.size() - 2) : end;
        if (end.empty() || variableNameLength(end) != end.size() || m_document || pending.command.depth > 0)
            fail("it has a here-string, or a here-document that is nested or has an unusual end");
        m_document = {end, quoted, indented};
        pending.command.hasDocument = true;
    }

    void skipDocument(const Pending& pending)
    {
        if (pending.command.depth > 0)
            fail("a here-document starts within brackets");
        while (more() && m_document) {
            std::string_view line = m_text.substr(m_at, m_text.find('\n', m_at) - m_at);
            m_at += line.size() + 1;
            if (m_document->indented)
                line.remove_prefix(std::min(line.find_first_not_of('\t'), line.size()));
            if (line == m_document->end)
                m_document.reset();
            else if (!m_document->quoted && containsAnyOf(line, "$`\\"))
                fail("the shell would expand a here-document; put quotes around the word after `<<`");
        }
    }

    /// Reads commands up to `closer`, or to the end for NUL.
    void readList(char closer, SimpleCommand blank)
    {
        if (blank.depth > deepestSubshell)
            fail("it nests too deeply");
        Pending pending{std::move(blank)};
        while (more() && (closer == '\0' || peek() != closer))
            readPiece(pending);
        endCommand(pending);
        if (closer != '\0' && !more())
            fail("a bracket or a backtick is not closed");
        m_at += closer == '\0' ? 0 : 1;
    }

    void readNested(const Pending& outer, char closer, bool substituted)
    {
        const int depth = outer.command.depth;
        readList(closer, {.depth = depth + 1, .substituted = substituted || outer.command.substituted});
        // Marks the return to the outer shell, even if another subshell follows at once.
        m_commands.push_back({.depth = depth});
    }

    void readPiece(Pending& pending)
    {
        const char c = m_text[m_at++];
        if (c == '\n' || c == ';' || c == '|' || (c == '&' && peek() != '>'))
            readJoint(pending, c);
        else if (isSpace(c) || c == '&')
            endWord(pending);
        else if (c == '#' && !pending.word)
            m_at = std::min(m_text.find('\n', m_at), m_text.size());
        else if (c == '(' && !pending.word && peek() != ')')
            readSubshell(pending);
        else if (c == '(' || c == ')')
            fail("it has a function, an array, a `case` or a stray bracket");
        else if (c == '<' || c == '>')
            readRedirection(pending, c);
        else if (c == '\'')
            readSingleQuoted(pending);
        else if (c == '"')
            readDoubleQuoted(pending);
        else
            readWordCharacter(pending, c, false);
    }

    void readSubshell(Pending& pending)
    {
        endCommand(pending);
        readNested(pending, ')', false);
    }

    void readRedirection(Pending& pending, char c)
    {
        if (pending.word && isNumber(pending.word->text))
            pending.word.reset();
        endWord(pending);
        if (c == '<' && peek() == '<') {
            ++m_at;
            openDocument(pending);
            return;
        }
        if (peek() == '(')
            fail("it has a process substitution");
        if (peek() == '&' && (isDigit(peek(1)) || peek(1) == '-') && !isAlphanumeric(peek(2))) {
            m_at += 2;
            return;
        }
        pending.redirected = {.reads = c == '<', .writes = c == '>' || peek() == '>'};
        if (peek() == '>' || peek() == '|' || peek() == '&')
            ++m_at;
    }

    void readSingleQuoted(Pending& pending)
    {
        const std::size_t end = m_text.find('\'', m_at);
        if (end == std::string_view::npos) {
            fail("a quote is not closed");
            return;
        }
        append(pending, m_text.substr(m_at, end - m_at));
        m_at = end + 1;
    }

    void readDoubleQuoted(Pending& pending)
    {
        append(pending, "");
        while (more() && peek() != '"')
            readWordCharacter(pending, m_text[m_at++], true);
        if (!more())
            fail("a quote is not closed");
        ++m_at;
    }

    void readWordCharacter(Pending& pending, char c, bool quoted)
    {
        if (c == '\\' && peek() == '\n') {
            ++m_at;
        } else if (c == '\\' && more() && (!quoted || containsAnyOf(m_text.substr(m_at, 1), "$`\"\\"))) {
            append(pending, m_text.substr(m_at++, 1));
        } else if (c == '`' || (c == '$' && peek() == '(' && peek(1) != '(')) {
            m_at += c == '$' ? 1 : 0;
            readNested(pending, c == '`' ? '`' : ')', true);
            append(pending, "$_", true);
        } else if (c == '$') {
            readExpansion(pending, quoted);
        } else {
            append(pending, {&c, 1}, !quoted && (c == '*' || c == '?' || c == '[' || c == '{'));
        }
    }

    void readExpansion(Pending& pending, bool quoted)
    {
        if (peek() == '(') {
            readArithmetic(pending);
            return;
        }
        const bool braced = peek() == '{';
        const std::string_view rest = m_text.substr(m_at + (braced ? 1 : 0));
        const std::string_view name = rest.substr(0, variableNameLength(rest));
        if ((!quoted && (peek() == '\'' || peek() == '"')) || (braced && !rest.substr(name.size()).starts_with('}'))) {
            fail("it has an expansion that is more than a plain variable");
            return;
        }
        m_at += name.size() + (braced ? 2 : 0);
        const auto known = m_assigned.contains(name) ? m_variables.end() : m_variables.find(name);
        if (known == m_variables.end())
            append(pending, name.empty() ? "$" : concat("${", name, "}"),
                   !name.empty() || (more() && !isSpace(peek()) && peek() != '"'));
        else
            appendValue(pending, known->second, quoted);
    }

    void readArithmetic(Pending& pending)
    {
        const std::size_t end = m_text.find("))", m_at);
        if (end == std::string_view::npos || containsAnyOf(m_text.substr(m_at + 2, end - m_at - 2), "(`[;")) {
            fail("it has an expansion that is more than a plain variable");
            return;
        }
        append(pending, "$_", true);
        m_at = end + 2;
    }

    void appendValue(Pending& pending, std::string_view value, bool quoted)
    {
        m_expandedBytes += value.size();
        if (m_expandedBytes > maxShellBytes)
            fail("its variables expand to more than 1 MiB");
        for (const char c : m_failure ? "" : value) {
            if (!quoted && isSpace(c))
                endWord(pending);
            else
                append(pending, {&c, 1}, c == '$' || (!quoted && (c == '*' || c == '?' || c == '[')));
        }
    }

    std::string_view m_text;
    Span m_span;
    const StringMap<std::string>& m_variables;
    StringMap<bool> m_assigned;
    std::size_t m_at = 0;
    std::size_t m_expandedBytes = 0;
    std::vector<SimpleCommand> m_commands;
    std::optional<HereDocument> m_document;
    std::optional<Error> m_failure;
};

} // namespace

Result<std::vector<SimpleCommand>> readShell(const Word& script, const StringMap<std::string>& variables)
{
    if (script.computed)
        return Error{"its text is put together while it runs"};
    if (script.text.size() > maxShellBytes)
        return Error{"it is longer than 1 MiB"};
    return ShellReader(script, variables).read();
}

std::size_t variableNameLength(std::string_view text)
{
    if (text.empty() || isDigit(text[0]))
        return 0;
    return std::ranges::find_if_not(text, [](char c) { return isAlphanumeric(c) || c == '_'; }) - text.begin();
}

} // namespace jobgate
