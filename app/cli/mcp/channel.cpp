#include "cli/mcp/channel.h"

#include <array>
#include <cerrno>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

namespace jobgate::cli {

NonBlocking::NonBlocking(int descriptor) : m_descriptor(descriptor), m_flags(fcntl(descriptor, F_GETFL))
{
    fcntl(descriptor, F_SETFL, m_flags | O_NONBLOCK);
}

NonBlocking::~NonBlocking()
{
    fcntl(m_descriptor, F_SETFL, m_flags);
}

bool LineReader::read(const Take& take)
{
    std::array<char, std::size_t{1} << 16> buffer;
    const ssize_t got = ::read(descriptor(), buffer.data(), buffer.size());
    if (got <= 0) {
        m_open = got < 0 && (errno == EAGAIN || errno == EINTR);
        if (!m_open)
            endLine(take);
        return false;
    }
    for (std::string_view rest(buffer.data(), got); !rest.empty();) {
        const std::size_t end = rest.find('\n');
        if (!m_tooLong)
            m_line += rest.substr(0, end);
        if (m_line.size() > longestMcpLine) {
            m_tooLong = true;
            std::string().swap(m_line);
            take(std::nullopt);
        }
        if (end == std::string_view::npos)
            break;
        rest.remove_prefix(end + 1);
        endLine(take);
    }
    return true;
}

void LineReader::endLine(const Take& take)
{
    m_tooLong = false;
    if (std::string line = std::exchange(m_line, {}); line.find_first_not_of(" \t\r") != std::string::npos)
        take(std::move(line));
}

void LineWriter::send(std::string line)
{
    if (!m_open)
        return;
    line += '\n';
    if (m_bytes.empty())
        m_bytes = std::move(line);
    else
        m_bytes += line;
    flush();
}

void LineWriter::flush()
{
    const ssize_t written = waiting() == 0 ? 0 : write(descriptor(), m_bytes.data() + m_sent, waiting());
    if (written < 0 && errno != EAGAIN && errno != EINTR)
        giveUp();
    m_sent += written > 0 ? written : 0;
    // Dropping what has gone only once it is the larger part keeps the copying linear.
    if (m_sent >= waiting())
        m_bytes.erase(0, std::exchange(m_sent, 0));
}

void LineWriter::giveUp()
{
    m_open = false;
    m_sent = 0;
    m_bytes.clear();
}

} // namespace jobgate::cli
