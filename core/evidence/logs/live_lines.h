#pragma once

#include "scan/scanner.h"

namespace jobgate {

/// Turns output that arrives in pieces into whole lines, masked and printable. A line that later ones could show to be
/// part of a table or a trace waits for them.
class LiveLines {
public:
    using Show = std::function<void(std::string_view)>;

    /// `show` gets one or more lines at a time, each with its line feed.
    LiveLines(Scanner scanner, Show show) : m_scanner(std::move(scanner)), m_show(std::move(show)) {}

    void add(std::string_view bytes);
    void finish();

private:
    void showUpTo(std::size_t end);
    void forgetOldLines(const std::vector<Span>& masks);

    Scanner m_scanner;
    Show m_show;
    /// The start of a line.
    std::string m_partial;
    /// The last lines that were shown, which give away the later lines of a key or a table; then those that wait.
    std::string m_lines;
    std::size_t m_shown = 0;
};

} // namespace jobgate
