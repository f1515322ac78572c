#pragma once

#include "guard/guard.h"

#include <set>

// The shapes of MCP's messages, in both generations of the protocol.
namespace jobgate::cli {

inline constexpr int parseError = -32700;
inline constexpr int invalidRequest = -32600;
inline constexpr int methodNotFound = -32601;
inline constexpr int invalidParams = -32602;
inline constexpr int internalError = -32603;

std::string errorLine(const JsonValue& id, int code, std::string_view message);

/// A tool's result that holds one text.
JsonValue textResult(const std::string& text);

/// An object with only those of its members that a space-separated list names.
JsonValue only(JsonValue object, std::string_view keys);

/// Tells the server of no ability of the client that the proxy does not relay.
void narrowClientCapabilities(JsonValue& params);

bool reportsSchemaMiss(const JsonValue& response);

/// Keeps those lines of a listing that name something the agent may know of. A line of unknown form goes. Fails
/// if there are more lines than a call may reach.
[[nodiscard]] bool thinListing(const Guard& guard, const ToolCall& call, JsonValue& result);

/// All in a message that could reach the model. Valid while the message lives.
class ScannableTexts {
public:
    explicit ScannableTexts(const JsonValue& body) { collect(body, false); }

    std::vector<std::string_view> all() const;
    bool hasBinary() const { return m_hasBinary; }

private:
    void collect(const JsonValue& value, bool isData);

    std::set<std::string_view> m_strings;
    std::vector<std::string> m_data;
    bool m_hasBinary = false;
};

bool isClean(const Guard& guard, const JsonValue& body);

} // namespace jobgate::cli
