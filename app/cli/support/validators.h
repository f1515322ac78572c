#pragma once

#include <CLI/CLI.hpp>

#include <algorithm>
#include <string_view>
#include <vector>

namespace jobgate::cli {

/// Refuses an empty argument, which is what an unset shell variable leaves behind.
CLI::Validator notEmpty();

/// Takes one of these words. Help, the manual page and the completions list them.
CLI::Validator oneOfWords(std::vector<std::string_view> words);

/// Takes the name of a row of the table.
template <typename Table>
CLI::Validator oneOf(const Table& table)
{
    std::vector<std::string_view> names;
    std::ranges::transform(table, std::back_inserter(names), [](const auto& row) { return row.name; });
    return oneOfWords(std::move(names));
}

} // namespace jobgate::cli
