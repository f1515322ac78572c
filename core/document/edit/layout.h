#pragma once

#include "document/node.h"

#include <string>
#include <vector>

namespace jobgate {

/// Finds what lies between a document's values: lines, comments, dashes and brackets. Its nodes must be as written.
class Layout {
public:
    explicit Layout(const Source& source);

    bool isJson() const { return m_json; }
    std::string_view text() const { return m_text; }
    /// NUL past the end.
    char at(std::size_t offset) const { return offset < m_text.size() ? m_text[offset] : '\0'; }

    std::size_t lineStart(std::size_t offset) const;
    /// Before the line's break.
    std::size_t lineEnd(std::size_t offset) const;
    /// The break of this line, else of the one before.
    std::string_view lineBreak(std::size_t offset) const;
    std::size_t column(std::size_t offset) const { return offset - lineStart(offset); }
    /// White space as wide as what comes before `offset` on its line.
    std::string indentTo(std::size_t offset) const;
    bool startsLine(std::size_t offset) const;
    /// Whether at most a comment follows on the line.
    bool endsLine(std::size_t offset) const;
    bool isOneLine(Span span) const { return lineEnd(span.begin) >= span.end; }
    /// The lines that a span touches, with one break.
    Span wholeLines(Span span) const;
    /// The end of this line, or of the last of the comment lines below it that start right of `indent`.
    std::size_t endOfRemarks(std::size_t offset, std::size_t indent) const;
    /// The next thing that is neither white space nor a comment.
    std::size_t nextMark(std::size_t offset) const;

    /// A value without its anchor, its tag and the blank lines that a block of text ends with.
    Span content(const Node& node) const;
    bool isAlias(const Node& node) const { return node.isScalar() && at(node.span().begin) == '*'; }
    bool isBracketed(const Node& node) const;
    /// Whether a node is a list or a mapping without brackets.
    bool isBlock(const Node& node) const { return (node.isList() || node.isMap()) && !isBracketed(node); }
    /// Whether a node is a list of two, tight between brackets, with the second item aligned below the first.
    bool isWrapped(const Node& list) const;
    /// Just past the colon after a key, or the key's end if there is none.
    std::size_t afterColon(const Node& key) const;
    /// Each item with its dash, or each key with its value.
    std::vector<Span> entries(const Node& collection) const;

private:
    std::string_view m_text;
    bool m_json;
};

} // namespace jobgate
