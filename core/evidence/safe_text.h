#pragma once

#include "scan/mask.h"

// Text from a packet or a program, made fit to show.
namespace jobgate {

/// A program's output without colour codes and NUL bytes, either of which could hide a secret from the scan.
std::string plainOutput(std::string_view bytes);

/// A line that is masked already: tabs become spaces, and what cannot be seen is spelt out.
std::string displayLine(std::string_view line);

/// Turns output that arrives in pieces into whole lines, masked and printable.
class LiveLines {
public:
    using Show = std::function<void(std::string_view)>;

    /// `show` gets one or more lines at a time, each with its line feed.
    LiveLines(Scanner scanner, Show show) : m_scanner(std::move(scanner)), m_show(std::move(show)) {}

    void add(std::string_view bytes);
    void finish();

private:
    void release(std::size_t length);

    Scanner m_scanner;
    Show m_show;
    std::string m_pending;
    /// The end of what has been shown, which is what gives away the later lines of a key or a table.
    std::string m_context;
};

} // namespace jobgate
