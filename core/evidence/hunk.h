#pragma once

#include <optional>
#include <string_view>

namespace jobgate {

/// A place in a hunk of a diff: the next line's numbers, and how many lines its `@@` header still promises.
struct HunkPlace {
    std::size_t oldNumber = 0;
    std::size_t newNumber = 0;
    int oldLeft = 0;
    int newLeft = 0;

    /// Nothing if the line is no `@@` header.
    static std::optional<HunkPlace> startedBy(std::string_view line);
    bool isOpen() const { return oldLeft > 0 || newLeft > 0; }
    void pass(std::string_view line);
};

/// Removes the first line from `text`, and returns it without its line feed.
std::string_view takeLine(std::string_view& text);

/// The number of the first changed line that lies past the end of its hunk. Git drops such lines without a word.
std::optional<std::size_t> firstUncountedLine(std::string_view diff);

} // namespace jobgate
