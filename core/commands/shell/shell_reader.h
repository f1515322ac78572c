#pragma once

#include "commands/shell/shell.h"

#include <optional>

namespace jobgate {

/// The workings of `readShell`. Where shells would differ from each other or from how the text looks, it fails.
class ShellReader {
public:
    ShellReader(const Word& script, const StringMap<std::string>& variables, std::size_t& expandedBytes);
    Result<std::vector<SimpleCommand>> read();

private:
    struct Pending {
        SimpleCommand command;
        std::optional<Word> word;
        std::optional<Redirection> redirected;
        /// The word in hand as it is written. The shell goes by that, and not by what the word expands to.
        std::string_view token = {};
        /// Whether it starts as an assignment does; known from its first `=`.
        std::optional<bool> assigns = {};
        bool hasProgram = false;
    };

    struct HereDocument {
        std::string_view end;
        bool quoted;
        bool indented;
    };

    char peek(std::size_t ahead = 0) const { return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : '\0'; }
    bool more() const { return m_at < m_text.size() && !m_failure; }

    void fail(std::string cause);
    void endCommand(Pending& pending);
    void readJoint(Pending& pending, char c);
    void openDocument(Pending& pending);
    void skipDocument(const Pending& pending);
    void readList(char closer, SimpleCommand blank);
    void readNested(const Pending& outer, char closer, bool substituted);
    void readPiece(Pending& pending);
    void readBlank(Pending& pending, char c);
    void skipComment(const Pending& pending);
    void readSubshell(Pending& pending);
    void readRedirection(Pending& pending, char c, std::string_view token);

    void append(Pending& pending, std::string_view text, bool computed = false);
    void endWord(Pending& pending);
    void readWordPiece(Pending& pending, char c, std::size_t start);
    void joinLines();
    void readBackticks(const Pending& pending);
    void readSingleQuoted(Pending& pending);
    void readDoubleQuoted(Pending& pending);
    void readWordCharacter(Pending& pending, char c, bool quoted);
    void readExpansion(Pending& pending, bool quoted);
    void readArithmetic(Pending& pending);
    void appendValue(Pending& pending, std::string_view value, bool quoted);

    std::string_view m_text;
    Span m_span;
    const StringMap<std::string>& m_variables;
    std::size_t& m_expandedBytes;
    StringMap<bool> m_assigned;
    std::size_t m_at = 0;
    std::vector<SimpleCommand> m_commands;
    std::optional<HereDocument> m_document;
    std::optional<Error> m_failure;
};

} // namespace jobgate
