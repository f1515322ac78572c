#include "cli/mcp/relay.h"
#include "fuzz/targets/invariants.h"
#include "fuzz/targets/sealed_workspace.h"
#include "fuzz/targets/targets.h"

#include <sys/mman.h>

namespace jobgate::test {
namespace {

/// One end of the proxy, which keeps what it is sent in memory.
class Peer {
public:
    /// Each line since the last call, which must be one message.
    std::vector<JsonValue> received()
    {
        std::string text(lseek(m_file.number(), 0, SEEK_CUR) - m_read, '\0');
        m_read += pread(m_file.number(), text.data(), text.size(), m_read);
        std::vector<JsonValue> messages;
        for (const std::string_view line : split(text, "\r\n")) {
            ParsedJson parsed = parseStrictJson(std::string(line));
            require(!parsed.fault && parsed.value.is_object(), "each line is one message", line);
            messages.push_back(std::move(parsed.value));
        }
        return messages;
    }

    cli::LineWriter& writer() { return m_writer; }

private:
    Descriptor m_file{memfd_create("peer", MFD_CLOEXEC)};
    cli::LineWriter m_writer{m_file.number()};
    off_t m_read = 0;
};

/// Watches both ends of a relay.
class Conversation {
public:
    explicit Conversation(Guard& guard) : m_guard(guard), m_relay(guard, m_client.writer(), m_server.writer()) {}

    void clientSays(std::string_view line)
    {
        m_relay.fromClient(std::string(line));
        for (const JsonValue& message : m_server.received()) {
            checkSentToServer(message);
            if (message.contains("method") && message.contains("id"))
                require(m_open.emplace(message["id"], message["method"]).second, "open requests have distinct ids");
        }
        for (const JsonValue& message : m_client.received())
            require(message.contains("error") || memberOf(memberOf(message, "result"), "isError") == true,
                    "the proxy itself only refuses");
    }

    void serverSays(std::string_view line)
    {
        m_relay.fromServer(QByteArrayView(line).toByteArray().replace("@TOKEN@", m_token).toStdString());
        for (const JsonValue& message : m_server.received())
            require(message.contains("error"), "the server alone makes the proxy send it nothing but refusals");
        takeAnswers();
    }

    void finish()
    {
        m_relay.failOpenRequests("The server has gone");
        takeAnswers();
        require(!m_relay.awaitsAnswers(), "every request is settled in the end");
        require(m_calls.size() == callsAllowed(), "the server gets exactly the calls that the guard allowed");
        for (ToolCall& call : m_calls) {
            const Denial denial = Guard::open(freshRun())->admit(call);
            require(!denial, "a call passes the guard in the form in which it was relayed", denial.value_or(""));
        }
    }

private:
    void checkSentToServer(const JsonValue& message)
    {
        const std::string_view method = textOf(memberOf(message, "method"));
        const JsonValue& params = memberOf(message, "params");
        if (method == "tools/call")
            m_calls.push_back({.via = "proxy",
                               .tool = memberOf(params, "name"),
                               .arguments = memberOf(params, "arguments"),
                               .proxied = true});
        for (const std::string_view family : {"resources/", "prompts/", "completion/", "tasks/"})
            require(!method.starts_with(family), "only tools are relayed", method);
    }

    void takeAnswers()
    {
        for (const JsonValue& message : m_client.received()) {
            if (message.contains("method")) {
                require(!textOf(message["method"]).starts_with("sampling/"), "a server gets no use of the model");
                continue;
            }
            const auto request = m_open.extract(memberOf(message, "id"));
            require(!request.empty(), "an answer is to an open request, and comes once", jsonText(message));
            checkResult(request.mapped(), memberOf(message, "result"));
        }
    }

    void checkResult(std::string_view method, const JsonValue& result) const
    {
        for (const JsonValue& tool : method == "tools/list" ? memberOf(result, "tools") : JsonValue())
            require(m_guard.offers(textOf(memberOf(tool, "name"))), "only the card's tools are listed");
        for (const JsonValue& part : method == "tools/call" ? memberOf(result, "content") : JsonValue())
            require(!contains(textOf(memberOf(part, "text")), m_token.toStdString()), "a secret is withheld");
    }

    const QByteArray m_token = QByteArray::fromStdString(concat(" ", GuardedWorkspace::token(), " "));
    Guard& m_guard;
    Peer m_client;
    Peer m_server;
    cli::Relay m_relay;
    /// The methods of the requests that the server has had and the client has no answer to, by id.
    std::map<JsonValue, std::string> m_open;
    std::vector<ToolCall> m_calls;
};

} // namespace

// A line that starts with `<` is the server's; any other is the client's.
void fuzzProxy(std::string_view input)
{
    const std::string text = isUtf8(input) ? sealedWorkspace().filledIn(input) : std::string(input);
    auto guard = Guard::open(freshRun());
    Conversation conversation(*guard);
    for (const std::string_view line : split(text, "\n")) {
        if (line.starts_with('<'))
            conversation.serverSays(line.substr(1));
        else
            conversation.clientSays(line);
    }
    conversation.finish();
}

} // namespace jobgate::test
