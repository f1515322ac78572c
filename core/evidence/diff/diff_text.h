#pragma once

// The lines of a diff. Git says which files it names, and whether it applies.

#include <functional>
#include <optional>
#include <string>

namespace jobgate {

struct DiffRow {
    enum class Kind {
        /// What stands around a diff, as in a mail or an agent's reply.
        Prose,
        FileHeader,
        HunkHeader,
        Context,
        Added,
        Removed,
        /// `\ No newline at end of file`.
        Remark,
        /// The encoded content of a binary change.
        Binary,
    };

    Kind kind;
    /// Without its line feed.
    std::string_view text;
    /// How many files have begun, this row's included.
    std::size_t files = 0;
    /// In a hunk: the line's number on either side.
    std::size_t oldNumber = 0;
    std::size_t newNumber = 0;

    bool isContent() const { return kind == Kind::Context || kind == Kind::Added || kind == Kind::Removed; }
};

void forEachDiffRow(std::string_view diff, const std::function<void(const DiffRow&)>& visit);

/// The number of the first changed line that lies past the end of its hunk. Git drops such lines without a word.
std::optional<std::size_t> firstUncountedLine(std::string_view diff);

/// A diff taken apart, without the signs that start its lines.
struct DiffSides {
    std::string before;
    std::string after;
    /// Every line outside the hunks.
    std::string rest;
};

DiffSides sidesOf(std::string_view diff);

} // namespace jobgate
