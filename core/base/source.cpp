#include "base/source.h"

#include "base/text.h"

#include <algorithm>

namespace jobgate {
namespace {

// A look-up walks at most this many bytes, so a huge one-line file with many findings stays linear.
constexpr std::size_t checkpointDistance = 1024;

} // namespace

Source::Source(std::string path, std::string text, Position start)
    : m_path(std::move(path)), m_text(std::move(text)), m_start(start)
{
    Position position = start;
    for (std::size_t end = checkpointDistance; end <= m_text.size(); end += checkpointDistance) {
        position = advanced(position, end - checkpointDistance, end);
        m_checkpoints.push_back(position);
    }
}

Position Source::positionOf(std::size_t offset) const
{
    offset = std::min(offset, m_text.size());
    const std::size_t passed = offset / checkpointDistance;
    return advanced(passed == 0 ? m_start : m_checkpoints[passed - 1], passed * checkpointDistance, offset);
}

Position Source::advanced(Position position, std::size_t from, std::size_t to) const
{
    for (std::size_t i = from; i < to; ++i) {
        const char c = m_text[i];
        if (c == '\n' || (c == '\r' && m_text[i + 1] != '\n'))
            position = {position.line + 1, 1};
        else if (!isContinuationByte(c))
            ++position.column;
    }
    return position;
}

Place Place::ofFile(std::string path)
{
    return {std::make_shared<Source>(std::move(path), ""), {}};
}

std::string Place::pathAndLine() const
{
    return concat(printable(path()), ":", position().line);
}

std::string Place::pathLineAndColumn() const
{
    return concat(pathAndLine(), ":", position().column);
}

} // namespace jobgate
