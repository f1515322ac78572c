#include "commands/shell/shell.h"

#include "commands/shell/shell_reader.h"

#include <utility>

namespace jobgate {
namespace {

constexpr int deepestSubshell = 16;

/// Whether a word ends here; NUL stands for the end of the text.
bool isDelimiter(char c)
{
    return c == '\0' || isSpace(c) || isAmong(c, ";|&<>)`");
}

} // namespace

ShellReader::ShellReader(const Word& script, const StringMap<std::string>& variables, std::size_t& expandedBytes)
    : m_text(script.text), m_span(script.span), m_variables(variables), m_expandedBytes(expandedBytes)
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

Result<std::vector<SimpleCommand>> ShellReader::read()
{
    readList('\0', {});
    if (m_document)
        fail("a here-document is not closed");
    if (m_failure)
        return std::move(*m_failure);
    return std::move(m_commands);
}

void ShellReader::fail(std::string cause)
{
    if (!m_failure)
        m_failure = Error{std::move(cause)};
}

void ShellReader::endCommand(Pending& pending)
{
    endWord(pending);
    if (pending.redirected)
        fail("a redirection has no file");
    pending.hasProgram = false;
    SimpleCommand next{.depth = pending.command.depth, .substituted = pending.command.substituted};
    if (!pending.command.words.empty() || !pending.command.files.empty() || pending.command.hasDocument)
        m_commands.push_back(std::exchange(pending.command, std::move(next)));
}

void ShellReader::readJoint(Pending& pending, char c)
{
    endCommand(pending);
    if (!m_commands.empty() && m_commands.back().joint.empty())
        m_commands.back().joint = m_text.substr(m_at - 1, peek() == c && c != '\n' ? 2 : 1);
    if (c == '\n' && m_document)
        skipDocument(pending);
}

/// Reads what follows `<<`. The text itself starts on the next line.
void ShellReader::openDocument(Pending& pending)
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

void ShellReader::skipDocument(const Pending& pending)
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
void ShellReader::readList(char closer, SimpleCommand blank)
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

void ShellReader::readNested(const Pending& outer, char closer, bool substituted)
{
    const int depth = outer.command.depth;
    readList(closer, {.depth = depth + 1, .substituted = substituted || outer.command.substituted});
    // Marks the return to the outer shell, even if another subshell follows at once.
    m_commands.push_back({.depth = depth});
}

void ShellReader::readPiece(Pending& pending)
{
    const std::string_view token = std::exchange(pending.token, {});
    const std::size_t start = token.empty() ? m_at : token.data() - m_text.data();
    const char c = m_text[m_at++];
    if (c == '\n' || c == ';' || c == '|' || (c == '&' && peek() != '>'))
        readJoint(pending, c);
    else if (isSpace(c) || c == '&')
        readBlank(pending, c);
    else if (c == '#' && token.empty())
        skipComment(pending);
    else if (c == '(' && token.empty() && peek() != ')')
        readSubshell(pending);
    else if (c == '(' || c == ')')
        fail("it has a function, an array, a `case` or a stray bracket");
    else if (c == '<' || c == '>')
        readRedirection(pending, c, token);
    else
        readWordPiece(pending, c, start);
}

void ShellReader::readBlank(Pending& pending, char c)
{
    if (c == '\v' || c == '\f' || (c == '\r' && more() && peek() != '\n'))
        fail("it has a control character that looks like a space, and is none to a shell");
    endWord(pending);
}

void ShellReader::skipComment(const Pending& pending)
{
    const std::string_view comment = m_text.substr(m_at, m_text.find('\n', m_at) - m_at);
    // In arithmetic and in patterns, `#` starts no comment, and the bracket would count.
    if (pending.command.depth > 0 && contains(comment, ")"))
        fail("a comment within brackets has a bracket of its own");
    m_at += comment.size();
}

void ShellReader::readSubshell(Pending& pending)
{
    endCommand(pending);
    const std::size_t start = m_at;
    readNested(pending, ')', false);
    const std::string_view inside = m_text.substr(start, m_at - start);
    if (inside.starts_with('(') && inside.ends_with("))") && containsAnyOf(inside, "'\\"))
        fail("it has quotes in what may be arithmetic; put a space between the two opening brackets");
}

void ShellReader::readRedirection(Pending& pending, char c, std::string_view token)
{
    if (token.size() > 1 && isNumber(token) && pending.hasProgram && pending.command.words.back().text != "exec")
        fail("shells differ on whether the number before a redirection is an argument");
    if (isNumber(token))
        pending.word.reset();
    endWord(pending);
    if (c == '<' && peek() == '<') {
        ++m_at;
        openDocument(pending);
        return;
    }
    if (peek() == '(')
        fail("it has a process substitution");
    // Bash ends a word after `>&-`, whatever follows.
    if (peek() == '&' && (peek(1) == '-' || (isDigit(peek(1)) && isDelimiter(peek(2))))) {
        if (!isDelimiter(peek(2)))
            fail("a word is joined to a redirection");
        m_at += 2;
        return;
    }
    pending.redirected = {.reads = c == '<', .writes = c == '>' || peek() == '>'};
    if (peek() == '>' || peek() == '|' || peek() == '&')
        ++m_at;
}

Result<std::vector<SimpleCommand>> readShell(const Word& script, const StringMap<std::string>& variables,
                                             std::size_t& expandedBytes)
{
    if (script.computed)
        return Error{"its text is put together while it runs"};
    if (script.text.size() > maxShellBytes)
        return Error{"it is longer than 1 MiB"};
    return ShellReader(script, variables, expandedBytes).read();
}

} // namespace jobgate
