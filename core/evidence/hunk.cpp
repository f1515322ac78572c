#include "evidence/hunk.h"

#include "base/text.h"

#include <QRegularExpression>

namespace jobgate {

std::optional<HunkPlace> HunkPlace::startedBy(std::string_view line)
{
    static const QRegularExpression ranges(R"(^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@)");
    const auto match = line.starts_with("@@ -") ? ranges.match(QString::fromUtf8(line)) : QRegularExpressionMatch();
    if (!match.hasMatch())
        return std::nullopt;
    const auto length = [&](int group) { return match.hasCaptured(group) ? match.captured(group).toInt() : 1; };
    return HunkPlace{match.captured(1).toUInt(), match.captured(3).toUInt(), length(2), length(4)};
}

void HunkPlace::pass(std::string_view line)
{
    if (!line.starts_with('+')) {
        ++oldNumber;
        --oldLeft;
    }
    if (!line.starts_with('-')) {
        ++newNumber;
        --newLeft;
    }
}

std::string_view takeLine(std::string_view& text)
{
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

std::optional<std::size_t> firstUncountedLine(std::string_view diff)
{
    std::optional<HunkPlace> hunk;
    for (std::size_t number = 1; !diff.empty(); ++number) {
        const std::string_view line = takeLine(diff);
        // The next file's header, or a mail's signature.
        const bool endsFile = line.starts_with("---") || trimmed(line) == "--";
        if (line.starts_with("\\ "))
            continue;
        if (hunk && hunk->isOpen())
            hunk->pass(line);
        else if (hunk && !endsFile && containsAnyOf(line.substr(0, 1), "+-"))
            return number;
        else if (!line.starts_with(' '))
            hunk = HunkPlace::startedBy(line);
    }
    return std::nullopt;
}

} // namespace jobgate
