#pragma once

#include "card/fields.h"
#include "document/document.h"

#include <optional>
#include <vector>

namespace jobgate {

/// The keys of one card or plan, sorted by the field table. A view, valid while its Document lives.
class Record {
public:
    enum class Kind { Card, Plan };

    /// Reads a mapping, and adds a finding for each key or value that does not fit the table.
    Record(const Document& document, const Node& mapping, Kind kind, Findings& findings);

    /// A plan if the mapping has a plan's keys and none of a card's own.
    static Kind kindOf(const Node& mapping);

    bool has(Section section) const { return m_sections.at(static_cast<std::size_t>(section)); }
    /// Whether the key is there with a value.
    bool has(FieldId field) const { return !node(field).isNull(); }
    const Node& node(FieldId field) const;
    /// Without space at either end; empty if absent.
    std::string_view text(FieldId field) const;
    std::span<const Node> items(FieldId field) const;
    /// The table's spelling of the value, or an empty view if it is none of the field's choices.
    std::string_view choice(FieldId field) const;
    int count(FieldId field) const;
    /// For a flag, or a flag or name: true, or a name.
    bool isOn(FieldId field) const;
    /// For a flag or name: the name, if it is one.
    std::string_view name(FieldId field) const;

    /// Keys that are in no table, `x-` keys included.
    const std::vector<const Member*>& otherMembers() const { return m_others; }
    const SourcePtr& source() const { return m_source; }
    Place placeOf(const Node& node) const { return {m_source, node.span()}; }
    /// The field's value, else its key, else the start of the mapping.
    Place placeOf(FieldId field) const;
    Place start() const { return {m_source, m_start}; }

private:
    friend class RecordReader;

    SourcePtr m_source;
    Span m_start;
    std::array<const Member*, fields.size()> m_members{};
    std::array<bool, static_cast<std::size_t>(Section::Plan) + 1> m_sections{};
    std::vector<const Member*> m_others;
};

/// The field that a key names in any spelling.
std::optional<FieldId> fieldNamed(std::string_view key);

/// A key that people may add for their own use.
bool isExtensionKey(std::string_view key);

const std::vector<std::string_view>& choicesOf(FieldId field);

/// The choice that `text` spells, or an empty view.
std::string_view choiceFor(FieldId field, std::string_view text);

} // namespace jobgate
