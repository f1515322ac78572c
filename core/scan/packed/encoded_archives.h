#pragma once

#include "diagnostics/source.h"

#include <functional>

namespace jobgate {

/// Gathers the archives that a text holds in base64, however that is wrapped or quoted. The text may come in windows.
class EncodedArchives {
public:
    /// How much of an archive its digits are meant to be.
    enum class Extent {
        /// The whole, unless the rest is in digits that follow after a gap.
        Interrupted,
        Whole,
        /// Its start, as when they end in dots.
        Start,
        /// So few that they only show what one looks like, and may be made up.
        Sample,
    };

    struct Found {
        int line;
        /// Its digits, if the text has come in one window.
        Span span;
        std::string bytes = {};
        Extent extent = Extent::Whole;
    };

    /// `mayHold` is asked before more digits are kept.
    explicit EncodedArchives(std::function<bool(std::size_t)> mayHold) : m_mayHold(std::move(mayHold)) {}

    /// Reads `part` of a window, which goes on from the last one's. `start` is the window's position.
    void read(std::string_view window, Span part, Position start);
    bool isEmpty() const { return m_found.empty(); }
    /// Whether one goes on in the next window.
    bool isOpen() const { return m_isOpen; }
    /// Whether `mayHold` has said no.
    bool isCutOff() const { return m_isCutOff; }
    std::vector<Found> take() { return std::move(m_found); }

private:
    /// Returns where it has stopped.
    std::size_t readDigits(std::string_view window, std::size_t at, std::size_t end);

    std::function<bool(std::size_t)> m_mayHold;
    std::vector<Found> m_found;
    std::string m_digits;
    std::size_t m_digitsInLine = 0;
    /// What stands before its first line, and may stand before the others.
    std::string m_margin;
    /// How far the last window was read past its part.
    std::size_t m_overshoot = 0;
    bool m_isOpen = false;
    bool m_isCutOff = false;
};

/// Those of a whole text, none of them opened.
std::vector<EncodedArchives::Found> archivesEncodedIn(std::string_view text);

} // namespace jobgate
