#pragma once

#include "base/result.h"
#include "diagnostics/source.h"
#include "scan/masking/mask.h"

#include <map>
#include <span>

namespace jobgate {

/// Why an edit is refused after which a masked value would no longer be found.
inline constexpr std::string_view unmarkedSecret =
    "this would leave a hidden value without what marks it as a secret; take out its mask too";

/// A file's text as a person may see and edit it, and the way back from what they make of that.
class MaskedText {
public:
    MaskedText(const SourcePtr& source, const Secrets& secrets);

    /// Masked and printable, with LF at the end of each line.
    const std::string& shown() const { return m_shown; }
    /// The file's text after an edit to `shown`. A line that was left alone gets its own bytes back. Fails where a mask
    /// would be written, or a hidden value would no longer be recognised.
    Result<std::string> restored(std::string_view typed) const;

private:
    struct Line {
        std::string_view text;
        std::string_view ending;
    };

    /// Puts back the characters that `shown` spells out.
    std::string withOwnCharacters(std::string_view line) const;

    SourcePtr m_source;
    Scanner m_scanner;
    std::string m_shown;
    /// The real lines, in their order, by how they are shown.
    std::map<std::string, std::vector<Line>, std::less<>> m_lines;
    std::string_view m_ending = "\n";
    std::vector<std::string_view> m_hidden;
};

} // namespace jobgate
