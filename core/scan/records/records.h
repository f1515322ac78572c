#pragma once

#include "scan/records/named_addresses.h"
#include "scan/records/personal_values.h"
#include "scan/records/rows.h"
#include "scan/search.h"

#include <span>
#include <vector>

namespace jobgate {

/// How far from a value the braces of its record are looked for.
inline constexpr std::size_t longestObjectLead = 400;

/// Gathers the personal details in one text. One alone is no export: only repeated records are reported.
class RecordFinder {
public:
    explicit RecordFinder(std::string_view text) : m_text(text), m_rows(text) {}

    void addEmail(const PersonalValue& email);
    /// Takes the starts of the 16-byte stretches that hold many digits.
    void readDigits(std::span<const std::uint32_t> stretches);
    /// Takes the end of a match, and returns the place before which further headings add nothing.
    std::size_t readHeading(std::size_t at);

    void report(Search& search);

private:
    std::size_t readTable(std::size_t headerBegin, std::size_t headerEnd);

    std::string_view m_text;
    Rows m_rows;
    std::vector<PersonalValue> m_values;
    std::vector<NamedAddress> m_namedAddresses;
    std::size_t m_headersDone = 0;
};

} // namespace jobgate
