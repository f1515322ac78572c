#include "report/markup/widths.h"

#include "base/text.h"

#include <QList>
#include <QString>

#include <algorithm>

namespace jobgate {

std::string padded(std::string_view text, std::size_t width)
{
    return std::string(text).append(width - std::min(width, columnsOf(text)), ' ');
}

std::size_t columnsOf(std::string_view text)
{
    if (std::ranges::all_of(text, isAscii))
        return text.size();
    std::size_t columns = 0;
    for (const char32_t c : QString::fromUtf8(text).toUcs4()) {
        const bool wide = (c >= 0x2E80 && c <= 0xD7A3) || (c >= 0xFF01 && c <= 0xFF60) || c >= 0x1F300;
        columns += QChar::isMark(c) ? 0 : 1 + static_cast<std::size_t>(wide);
    }
    return columns;
}

} // namespace jobgate
