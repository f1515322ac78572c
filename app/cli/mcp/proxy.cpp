#include "cli/mcp/proxy.h"

#include "cli/mcp/channel.h"
#include "cli/mcp/relay.h"
#include "system/child_process.h"

#include <poll.h>

namespace jobgate::cli {
namespace {

constexpr int tickMs = 100;
constexpr std::size_t errorLinesKept = 20;
constexpr std::size_t longestErrorLine = 2000;
/// Once the client has left, the server has this long to finish, or to answer what is still open.
constexpr std::int64_t graceMs = 1000;
constexpr std::int64_t graceToAnswerMs = 5000;

class Proxy {
public:
    Proxy(Guard& guard, ChildProcess& server)
        : m_guard(guard),
          m_server(server),
          m_toServer(server.input.number()),
          m_fromServer(server.output.number()),
          m_serverErrors(server.errors.number()),
          m_relay(guard, m_toClient, m_toServer)
    {
    }

    /// Returns why, if the server went first or with requests open.
    std::optional<Failure> run()
    {
        while (m_toClient.isOpen() && m_fromServer.isOpen() && !m_server.hasExited() && !isOverdue()) {
            step();
            m_relay.checkClock();
            if (!m_fromClient.isOpen() && m_leftAt == 0)
                m_leftAt = millisecondsNow();
            if (m_leftAt != 0 && m_toServer.isOpen() && m_toServer.waiting() == 0)
                closeServerInput();
        }
        if (!m_toClient.isOpen())
            return std::nullopt;
        // A pipe holds little, so a few reads get all that a dead server said, even if its children go on talking.
        for (int reads = 0; reads < 32 && (readServer() || readErrors()); ++reads) {
        }
        const bool failed = m_leftAt == 0 || m_relay.awaitsAnswers();
        const std::string cause = failed && !isOverdue() ? howTheServerEnded() : "did not answer in time";
        m_relay.failOpenRequests("The server " + cause);
        flushToClient();
        if (!failed)
            return std::nullopt;
        return Failure{concat("the server ", cause, lastErrors())};
    }

private:
    std::string howTheServerEnded()
    {
        // It closes its output a moment before it exits.
        return m_server.awaitExit(std::chrono::milliseconds(200)) ? m_server.ending() : "closed its output";
    }

    bool isOverdue() const
    {
        return m_leftAt != 0 && millisecondsNow() - m_leftAt > (m_relay.awaitsAnswers() ? graceToAnswerMs : graceMs);
    }

    void step()
    {
        const auto reading = [](const LineReader& from, bool wanted) {
            return pollfd{from.isOpen() && wanted ? from.descriptor() : -1, POLLIN};
        };
        const auto writing = [](const LineWriter& to) {
            return pollfd{to.isOpen() ? to.descriptor() : -1, static_cast<short>(to.waiting() > 0 ? POLLOUT : 0)};
        };
        // Whoever sends faster than the other side takes has to wait, which bounds our memory.
        const bool clientKeepsUp = m_toClient.waiting() < longestMcpLine;
        std::array events{reading(m_fromServer, clientKeepsUp),
                          reading(m_fromClient, clientKeepsUp && m_toServer.waiting() < longestMcpLine),
                          reading(m_serverErrors, true), writing(m_toClient), writing(m_toServer)};
        poll(events.data(), events.size(), tickMs);
        if (events[0].revents != 0)
            readServer();
        if (events[1].revents != 0)
            m_fromClient.read([&](std::optional<std::string> line) { m_relay.fromClient(std::move(line)); });
        if (events[2].revents != 0)
            readErrors();
        serve(m_toClient, events[3]);
        serve(m_toServer, events[4]);
    }

    static void serve(LineWriter& writer, const pollfd& event)
    {
        if ((event.revents & (POLLERR | POLLHUP | POLLNVAL)) != 0)
            writer.giveUp();
        else if (event.revents != 0)
            writer.flush();
    }

    bool readServer()
    {
        return m_fromServer.read([&](std::optional<std::string> line) { m_relay.fromServer(std::move(line)); });
    }

    bool readErrors()
    {
        return m_serverErrors.read([&](std::optional<std::string> line) {
            // A line is kept whole or not at all, since a secret that is cut in two may not be recognised.
            if (line && line->size() <= longestErrorLine)
                m_errorLines.push_back(std::move(*line));
            if (m_errorLines.size() > errorLinesKept)
                m_errorLines.pop_front();
        });
    }

    std::string lastErrors() const
    {
        const std::string lines = m_guard.maskedText(joined(m_errorLines, "\n"));
        std::string text = lines.empty() ? "" : "; it last said:";
        for (const std::string_view line : split(lines, "\r\n"))
            text += "\n  " + printable(line);
        return text;
    }

    void closeServerInput()
    {
        m_toServer.giveUp();
        m_server.input = Descriptor();
    }

    void flushToClient()
    {
        for (pollfd event{m_toClient.descriptor(), POLLOUT};
             m_toClient.waiting() > 0 && poll(&event, 1, graceToAnswerMs) > 0;)
            serve(m_toClient, event);
    }

    Guard& m_guard;
    ChildProcess& m_server;
    LineReader m_fromClient{STDIN_FILENO};
    LineWriter m_toClient{STDOUT_FILENO};
    LineWriter m_toServer;
    LineReader m_fromServer;
    LineReader m_serverErrors;
    Relay m_relay;
    std::deque<std::string> m_errorLines;
    std::int64_t m_leftAt = 0;
};

} // namespace

int runProxy(const CheckRequest& request, const std::vector<std::string>& command, const Session& session)
{
    auto guard = Guard::open(request);
    if (!guard)
        return session.fail(guard.error());
    ChildProcess server;
    if (const auto started = server.start({command}); !started)
        return session.fail({started.error().message});
    const auto failure = Proxy(*guard, server).run();
    return failure ? session.fail(*failure) : 0;
}

} // namespace jobgate::cli
