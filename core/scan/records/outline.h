#pragma once

#include "scan/records/roles.h"

#include <string_view>
#include <vector>

namespace jobgate {

/// The key that ends, with its `:`, `=` or `>`, just before `at`. Empty if there is none.
std::string_view keyBefore(std::string_view text, std::size_t at);

/// Follows the nesting of JSON, YAML, TOML, XML, SQL and code, without knowing which it reads or needing it to parse.
class Outline {
public:
    struct Level {
        /// A bracket, `<` for an element, `:` for an indented block, or `=` for a section of TOML.
        char opener = ' ';
        std::string_view name = {};
        std::size_t begin = 0;
        std::size_t indent = 0;
        /// The commas and the elements that have been passed in it.
        std::size_t parts = 0;
        /// By the innermost name that says one.
        PersonRole role = PersonRole::Unknown;
    };

    explicit Outline(std::string_view text) : m_text(text) {}

    /// Places must not go down from call to call.
    void advanceTo(std::size_t place);

    /// Counts outwards from the innermost.
    Level level(std::size_t outwards = 0) const;
    /// From the table's name up to VALUES, in the INSERT statement that is being read.
    std::string_view insertTarget() const { return m_insertTarget; }

private:
    /// Each returns the place to go on from.
    std::size_t readSign(std::size_t at);
    std::size_t readLineStart(std::size_t at);
    std::size_t readTag(std::size_t at);
    std::size_t pastString(std::size_t at) const;

    void readBracket(std::size_t at);
    void open(Level inner);
    void close(char opener, std::string_view name = {});

    std::string_view m_text;
    std::size_t m_at = 0;
    std::vector<Level> m_levels;
    std::string_view m_insertTarget;
};

} // namespace jobgate
