#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace jobgate {

struct Host {
    /// In lower case and IDNA form, without a final dot; an IPv6 address keeps its brackets.
    std::string name;
    /// Zero if none is given.
    int port = 0;

    /// `name`, or `name:port`.
    std::string text() const;
};

/// `[scheme://][login@]authority[rest]`, cut apart and not yet checked.
struct Address {
    std::string_view scheme;
    std::string_view login;
    std::string_view authority;
    std::string_view rest;
};

Address splitAddress(std::string_view text);

/// Reads `name`, `name:port` or an IP address.
std::optional<Host> parseHost(std::string_view authority);

/// The host that an address reaches, on its scheme's usual port unless that is 443.
std::optional<Host> hostOf(const Address& address);

} // namespace jobgate
