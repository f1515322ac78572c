#pragma once

#include "document/edit/writer.h"

namespace jobgate {

/// Where a value stands in a document as written.
struct Slot {
    const Node* node = nullptr;
    /// Null for the root.
    const Node* parent = nullptr;
    /// Among the parent's entries.
    std::size_t index = 0;
    bool inBrackets = false;
};

/// Works out a document's text after one change. Whether that text reads as intended is for the caller to check.
class Splicer {
public:
    Splicer(const Layout& layout, const ValueWriter& writer) : m_layout(layout), m_writer(writer) {}

    std::string replace(const Slot& slot, const Value& value) const;
    /// Makes a mapping without brackets the one item of a list.
    std::string addDash(const Slot& slot) const;
    /// Makes a lone value the first item of a list in brackets, with `added` aligned below it. No list of one grows
    /// into that shape, so one can tell later that the brackets came with the second item.
    std::string wrap(const Slot& slot, const Value& added) const;
    /// Leaves only the first item of a list, as a lone value.
    std::string unwrap(const Node& list) const;
    /// Puts the entries of `added` before entry `index` of a collection of the same kind, or after its last.
    std::string insert(const Slot& slot, std::size_t index, const Value& added) const;
    /// Takes a value out of its parent, with the comment on its line.
    std::string remove(const Slot& slot) const;

private:
    struct Splice {
        std::size_t begin = 0;
        std::size_t end = 0;
        std::string text = {};
    };

    std::string applied(const std::vector<Splice>& splices) const;
    std::string linesAt(std::size_t offset, std::string_view text) const;
    std::string fillRoot(const Node& root, const Value& value) const;
    std::string replaceInBrackets(const Slot& slot, const Value& value) const;
    std::string insertInBrackets(const Node& collection, std::size_t index, const Value& added) const;
    std::string removeFromBrackets(const std::vector<Span>& entries, std::size_t index) const;

    const Layout& m_layout;
    const ValueWriter& m_writer;
};

} // namespace jobgate
