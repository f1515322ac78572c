#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string_view>

namespace jobgate {

/// Stands for one row of a constant table whose rows have a `name`. Code names a row by a string literal, which is
/// looked up while compiling: the table is the only list of names, and a misspelt one does not build.
template <const auto& Table>
class TableId {
public:
    consteval TableId(const char* name) : m_index(indexOf(name))
    {
        if (m_index == Table.size())
            throw std::invalid_argument("no row of the table has this name");
    }

    static constexpr TableId at(std::size_t index) { return TableId(index, 0); }

    static constexpr std::optional<TableId> find(std::string_view name)
    {
        const std::size_t index = indexOf(name);
        return index < Table.size() ? std::optional(at(index)) : std::nullopt;
    }

    constexpr std::size_t index() const { return m_index; }
    constexpr const auto& operator*() const { return Table[m_index]; }
    constexpr const auto* operator->() const { return &Table[m_index]; }
    constexpr bool operator==(const TableId&) const = default;

private:
    constexpr TableId(std::size_t index, int /*unused*/) : m_index(static_cast<std::uint16_t>(index)) {}

    static constexpr std::uint16_t indexOf(std::string_view name)
    {
        std::uint16_t index = 0;
        while (index < Table.size() && Table[index].name != name)
            ++index;
        return index;
    }

    std::uint16_t m_index;
};

} // namespace jobgate
