#pragma once

#include "scan/records/personal_values.h"
#include "scan/records/rows.h"

#include <array>

namespace jobgate {

/// The details that lie close enough together to be one table.
class Cluster {
public:
    Cluster(const Rows& rows, std::span<const PersonalValue> values);

    /// Empty if the details are no export.
    std::string_view label() const;
    std::uint64_t digest() const;

private:
    std::size_t count(Detail detail) const { return m_digests.at(static_cast<std::size_t>(detail)).size(); }
    bool isLabelled(Detail detail) const;
    bool isRepeated(Detail detail) const;
    /// Whether some column has `least` different values of this kind, and more of them than of made-up ones.
    bool hasRealColumn(Detail detail, std::size_t least) const;
    bool hasEmailColumn() const;
    bool hasMadeUpPeople(std::size_t people) const;
    bool hasRealPasswords() const;
    bool namesPeople() const;
    std::string openingOf(const PersonalValue& value) const;

    const Rows& m_rows;
    std::string_view m_text;
    std::span<const PersonalValue> m_values;
    std::array<std::vector<std::uint64_t>, static_cast<std::size_t>(Detail::FalseCard) + 1> m_digests;
};

} // namespace jobgate
