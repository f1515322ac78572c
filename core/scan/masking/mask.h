#pragma once

// The one way in which text that may hold a secret is made fit to show or to store. Give each function the scanner of
// the policy in force, since the built-in one does not know the policy's patterns.

#include "scan/scanner.h"

#include <span>

namespace jobgate {

/// What stands for a masked value, whatever its length.
inline constexpr std::string_view maskRun = "••••••••";

/// All that the scanner finds or knows, wherever the text repeats it; and every literal that is given to a secret's
/// name, however weak it looks or broken its syntax is. References such as `secret:NAME` stay. The spans are sorted and
/// do not touch.
std::vector<Span> spansToMask(std::string_view text, const Scanner& scanner);

/// Puts `maskRun` in place of each line's part of each span; line ends and indentation stay. The spans may be in any
/// order, and overlap.
std::string masked(std::string_view text, std::span<const Span> spans);

std::string masked(std::string_view text, const Scanner& scanner);

/// A value or a sentence: masked and printable.
std::string safeText(std::string_view text, const Scanner& scanner);

/// A value inside a message. It is masked before `quote` can cut it short, after which no secret would be known for
/// one.
std::string safeQuote(std::string_view value, const Scanner& scanner);

/// The secrets that the scanner is sure of, as `Scanner::knowing` takes them.
std::vector<std::string> secretsIn(std::string_view text, const Scanner& scanner);

/// The same in a path, a ref or a message that holds one. This leaves `password: denied` alone, and an ordinary name
/// costs next to nothing.
std::vector<std::string> secretsInName(std::string_view name, const Scanner& scanner);

std::string maskedName(std::string name, const Scanner& scanner);

/// What an excerpt of a file must not show.
struct Secrets {
    Scanner scanner;
    /// What only a gate can know to be one, such as a plan's value under a word that the policy forbids.
    std::vector<Place> places = {};

    /// `spansToMask` for a part of a file, with the places there, as offsets into the whole.
    std::vector<Span> spansIn(const SourcePtr& source, Span part) const;
    std::vector<Span> spansIn(const SourcePtr& source) const;

    /// The scanner, knowing the text of each place.
    Scanner knowingScanner() const;
};

} // namespace jobgate
