#include "cli/mcp/relay.h"

#include "cli/mcp/messages.h"
#include "guard/reaches/tool_reaches.h"

namespace jobgate::cli {
namespace {

constexpr std::string_view relayedMethods =
    "initialize server/discover ping logging/setLevel subscriptions/listen tools/list tools/call";
/// Sampling is missing: with it, a server could put anything before the model.
constexpr std::string_view relayedServerMethods = "ping roots/list elicitation/create";
constexpr std::string_view listening = "subscriptions/listen";
/// In each direction.
constexpr std::size_t mostOpenRequests = 10'000;

bool isRequestId(const JsonValue& id)
{
    return id.is_string() || id.is_number();
}

} // namespace

void Relay::fromClient(std::optional<std::string> line)
{
    auto [message, fault] = line ? parseStrictJson(std::move(*line)) : ParsedJson{.fault = "is longer than 64 MiB"};
    const JsonValue id = isRequestId(memberOf(message, "id")) ? memberOf(message, "id") : JsonValue();
    const bool hasMethod = memberOf(message, "method").is_string();
    if (fault) {
        m_client.send(errorLine(id, message.is_null() ? parseError : invalidRequest,
                                concat("Jobgate refused the message: it ", *fault)));
    } else if (message.is_array()) {
        m_client.send(errorLine(id, invalidRequest, "Jobgate refuses batches; send one message a line"));
    } else if (hasMethod && !message.contains("id")) {
        takeNotification(message);
    } else if (hasMethod && !id.is_null()) {
        takeRequest(message);
    } else if (!message.contains("result") && !message.contains("error")) {
        m_client.send(errorLine(id, invalidRequest, "Jobgate refused the message: it is no request"));
    } else if (m_serverRequests.erase(id) > 0) {
        m_server.send(jsonText(only(std::move(message), "jsonrpc id result error")));
    }
}

void Relay::takeNotification(const JsonValue& message)
{
    const std::string_view method = textOf(memberOf(message, "method"));
    if (!method.starts_with("notifications/"))
        return;
    if (const auto open = m_requests.find(memberOf(memberOf(message, "params"), "requestId"));
        method == "notifications/cancelled" && open != m_requests.end())
        abandon(open->second);
    m_server.send(jsonText(only(message, "jsonrpc method params")));
}

void Relay::takeRequest(JsonValue& message)
{
    const JsonValue id = message["id"];
    const std::string method = message["method"];
    JsonValue& params = message["params"];
    if (m_requests.contains(id)) {
        m_client.send(errorLine(id, invalidRequest, "Jobgate refused the request: its id is in use"));
    } else if (m_requests.size() >= mostOpenRequests) {
        m_client.send(
            errorLine(id, internalError, "Jobgate refused the request: the server has left 10000 unanswered"));
    } else if (!isListed(method, relayedMethods)) {
        m_client.send(errorLine(id, methodNotFound, "Jobgate relays only the card's tools"));
    } else if (method == "tools/call") {
        takeToolCall(id, params);
    } else {
        forward(id, {method}, std::move(params));
    }
}

void Relay::takeToolCall(const JsonValue& id, JsonValue& params)
{
    if (textOf(memberOf(params, "name")).empty()) {
        m_client.send(errorLine(id, invalidParams, "The call names no tool"));
        return;
    }
    ToolCall call{.via = "proxy", .tool = params["name"], .arguments = std::move(params["arguments"]), .proxied = true};
    if (const auto schema = m_schemas.find(call.tool); schema != m_schemas.end())
        call.schema = &schema->second;
    const auto earlier = std::ranges::find(m_awaitingInput, call.tool, &ToolCall::tool);
    if (earlier != m_awaitingInput.end() && (params.contains("inputResponses") || params.contains("requestState"))) {
        call.id = earlier->id;
        m_awaitingInput.erase(earlier);
    } else {
        call.id = concat(m_idPrefix, ++m_calls);
    }
    if (const Denial denial = m_guard.admit(call)) {
        deny(id, *denial);
        return;
    }
    // Without `task`, the result comes back as the answer, where it is screened.
    params = only(std::move(params), "name _meta inputResponses requestState");
    if (!call.arguments.is_null())
        params["arguments"] = listsByLine(call.tool) ? call.arguments : std::move(call.arguments);
    forward(id, {"tools/call", std::move(call)}, std::move(params));
}

void Relay::forward(const JsonValue& id, Request request, JsonValue params)
{
    narrowClientCapabilities(params);
    JsonValue message{{"jsonrpc", "2.0"}, {"id", id}, {"method", request.method}};
    if (!params.is_null())
        message["params"] = std::move(params);
    m_awaited += request.method == listening ? 0 : 1;
    m_requests.emplace(id, std::move(request));
    m_server.send(jsonText(message));
}

void Relay::fromServer(std::optional<std::string> line)
{
    // A greeting or a log line is dropped. A message that cannot be read may be any request's answer.
    const bool isMessage = !line || (trimmed(*line).starts_with('{') && contains(*line, "\"jsonrpc\""));
    if (!isMessage)
        return;
    auto [message, fault] = line ? parseStrictJson(std::move(*line)) : ParsedJson{.fault = "is longer than 64 MiB"};
    if (message.is_null())
        failOpenRequests(concat("Jobgate refused the server's message: it ", fault.value_or("is null")));
    else if (message.contains("method"))
        takeServerMessage(message);
    else if (message.contains("result") || message.contains("error"))
        takeResponse(message);
}

void Relay::takeServerMessage(const JsonValue& message)
{
    const std::string_view method = textOf(memberOf(message, "method"));
    const JsonValue& id = memberOf(message, "id");
    const bool relayed = id.is_null()
                             ? method.starts_with("notifications/") && !contains(method, "resources") &&
                                   !contains(method, "prompts") && !contains(method, "tasks")
                             : isListed(method, relayedServerMethods) && m_serverRequests.size() < mostOpenRequests;
    if (relayed && isClean(m_guard, memberOf(message, "params"))) {
        if (!id.is_null())
            m_serverRequests.insert(id);
        m_client.send(jsonText(only(message, "jsonrpc id method params")));
    } else if (!id.is_null() && m_server.waiting() < longestMcpLine) {
        // A server that asks without ever reading gets no more answers piled up for it.
        m_server.send(errorLine(id, methodNotFound, "Jobgate does not relay this request"));
    }
}

void Relay::takeResponse(JsonValue& message)
{
    const JsonValue id = memberOf(message, "id");
    auto open = m_requests.extract(id);
    if (!open || !open.mapped().awaited)
        return;
    Request& request = open.mapped();
    abandon(request);
    const bool failed = message.contains("error");
    message = only(std::move(message), failed ? "jsonrpc id error" : "jsonrpc id result");
    if (request.call) {
        if (const Denial denial = screenCallResponse(*request.call, message)) {
            deny(id, *denial);
            return;
        }
    } else if (!isClean(m_guard, failed ? message["error"] : memberOf(message["result"], "instructions"))) {
        m_client.send(errorLine(id, internalError, "Jobgate withheld the server's answer, which holds a secret"));
        return;
    } else if (request.method == "tools/list" && message.contains("result")) {
        hideTools(message["result"]);
    } else if (memberOf(message, "result").contains("capabilities")) {
        JsonValue& capabilities = message["result"]["capabilities"];
        capabilities = only(std::move(capabilities), "tools logging");
    }
    m_client.send(jsonText(message));
}

Denial Relay::screenCallResponse(const ToolCall& call, JsonValue& response)
{
    if (Denial ending = reportsSchemaMiss(response) ? m_guard.noteSchemaMiss(call) : std::nullopt)
        return ending;
    JsonValue& body = response[response.contains("error") ? "error" : "result"];
    if (memberOf(body, "resultType") == "input_required") {
        for (const JsonValue& request : memberOf(body, "inputRequests")) {
            if (!isListed(textOf(memberOf(request, "method")), relayedServerMethods))
                return m_guard.withhold(call, "asks for the use of the model");
        }
        m_awaitingInput.push_back({.tool = call.tool, .id = call.id});
    } else if (listsByLine(call.tool) && response.contains("result") && memberOf(body, "isError") != true) {
        if (!thinListing(m_guard, call, body))
            return m_guard.withhold(call, "lists more than 100000 names");
    }
    const ScannableTexts texts(body);
    return texts.hasBinary() ? m_guard.withhold(call, "holds an image, audio or other bytes that cannot be scanned")
                             : m_guard.screen(call, texts.all());
}

void Relay::hideTools(JsonValue& result)
{
    JsonValue offered = JsonValue::array();
    for (const JsonValue& tool : memberOf(result, "tools")) {
        const std::string name(textOf(memberOf(tool, "name")));
        if (!m_guard.offers(name))
            continue;
        m_schemas[name] = memberOf(tool, "inputSchema");
        offered.push_back(tool);
    }
    if (!result.is_object())
        result = JsonValue::object();
    result["tools"] = std::move(offered);
    // The list is this card's alone.
    if (result.contains("cacheScope"))
        result["cacheScope"] = "private";
}

void Relay::checkClock()
{
    const auto isCallInFlight = [](const auto& open) { return open.second.awaited && open.second.call; };
    const auto deadline = m_guard.deadline();
    if (!deadline || millisecondsNow() < *deadline || std::ranges::none_of(m_requests, isCallInFlight))
        return;
    const Denial denial = m_guard.checkClock();
    for (auto& open : m_requests) {
        if (!denial || !isCallInFlight(open))
            continue;
        abandon(open.second);
        deny(open.first, *denial);
        m_server.send(jsonText({{"jsonrpc", "2.0"},
                                {"method", "notifications/cancelled"},
                                {"params", {{"requestId", open.first}, {"reason", "The run has ended"}}}}));
    }
}

void Relay::failOpenRequests(const std::string& reason)
{
    if (!awaitsAnswers())
        return;
    for (auto& [id, request] : m_requests) {
        if (request.awaited && request.method != listening) {
            m_client.send(errorLine(id, internalError, reason));
            abandon(request);
        }
    }
}

void Relay::abandon(Request& request)
{
    m_awaited -= std::exchange(request.awaited, false) && request.method != listening ? 1 : 0;
}

void Relay::deny(const JsonValue& id, const std::string& reason)
{
    // Clients show such a result to the model, which they need not do with an error.
    JsonValue result = textResult("Jobgate denied this call. " + reason);
    result["isError"] = true;
    m_client.send(jsonText({{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}}));
}

} // namespace jobgate::cli
