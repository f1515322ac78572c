#include "policy/values/hosts.h"

#include "base/text.h"
#include "document/scalars.h"

#include <QUrl>

namespace jobgate {
namespace {

constexpr std::size_t longestAuthority = 300;
/// DNS allows no more. A name of other letters grows as it is normalised.
constexpr std::size_t longestHostName = 253;

int portOfScheme(std::string_view scheme)
{
    constexpr auto ports = std::to_array<std::pair<std::string_view, int>>({
        {"http ws", 80},
        {"ftp", 21},
        {"ssh sftp scp", 22},
        {"telnet", 23},
        {"smtp", 25},
        {"ldap", 389},
        {"smb", 445},
        {"smtps", 465},
        {"ldaps", 636},
        {"rsync", 873},
        {"socks4 socks5 socks5h", 1080},
        {"mqtt", 1883},
        {"mysql mariadb", 3306},
        {"nats", 4222},
        {"postgres postgresql", 5432},
        {"amqps", 5671},
        {"amqp", 5672},
        {"redis rediss", 6379},
        {"git", 9418},
        {"mongodb", 27017},
    });
    // `git+https` is carried by its last part; `postgresql+psycopg` is named by its first.
    const std::string lower = folded(scheme);
    const std::vector<std::string_view> parts = split(lower, "+");
    for (auto part = parts.rbegin(); part != parts.rend() && *part != "https"; ++part) {
        for (const auto& [names, port] : ports) {
            if (isListed(*part, names))
                return port;
        }
    }
    return 0;
}

/// QUrl takes any text for an IPv6 address's zone, even one in which a client would find the host's end.
bool hasOddZone(std::string_view name)
{
    const std::size_t mark = name.find('%');
    if (mark == std::string_view::npos || !contains(name, ":"))
        return false;
    name.remove_suffix(name.ends_with(']') ? 1 : 0);
    return !std::ranges::all_of(name.substr(mark + 1),
                                [](char c) { return isAlphanumeric(c) || containsAnyOf({&c, 1}, "._-"); });
}

std::string normalHostName(std::string_view name)
{
    QUrl url;
    url.setHost(QString::fromUtf8(name), QUrl::StrictMode);
    const std::string normal = url.host(QUrl::FullyEncoded).toStdString();
    // What is no name, QUrl may take for an address of some future IP version. It writes those as `vA.*`.
    return normal.starts_with('v') && url.authority().startsWith('[') ? "" : normal;
}

} // namespace

std::string Host::text() const
{
    return port == 0 ? name : concat(name, ":", port);
}

Address splitAddress(std::string_view text)
{
    Address address;
    if (const std::size_t mark = text.find("://"); mark != std::string_view::npos && text.find('/') > mark) {
        address.scheme = text.substr(0, mark);
        text.remove_prefix(mark + 3);
    }
    address.authority = text.substr(0, text.find_first_of("/?#"));
    address.rest = text.substr(address.authority.size());
    // Clients disagree on what a backslash ends, so it stays in the authority, where no host will match.
    if (const std::size_t at = address.authority.rfind('@');
        at != std::string_view::npos && !contains(address.authority, "\\")) {
        address.login = address.authority.substr(0, at);
        address.authority.remove_prefix(at + 1);
    }
    return address;
}

std::optional<Host> parseHost(std::string_view authority)
{
    // QUrl would read an IPv6 address only as far as a NUL.
    if (authority.size() > longestAuthority || contains(authority, {"\0", 1}))
        return std::nullopt;
    Host host;
    const std::size_t colon = authority.rfind(':');
    const bool bareIpv6 = !authority.starts_with('[') && authority.find(':') != colon;
    if (colon != std::string_view::npos && !bareIpv6 && !authority.ends_with(']')) {
        const std::string_view digits = authority.substr(colon + 1);
        host.port = isNumber(digits) ? parseCount(digits).value_or(0) : 0;
        if (host.port == 0 || host.port > 65535)
            return std::nullopt;
        authority = authority.substr(0, colon);
    }
    if (hasOddZone(authority))
        return std::nullopt;
    host.name = normalHostName(authority);
    // Only without its final dot is `127.1.` seen to be an address.
    if (host.name.ends_with('.'))
        host.name = normalHostName(std::string_view(host.name).substr(0, host.name.size() - 1));
    // A zone, as in `%25eth0`, says only how to reach the address, and must not get it past a ban.
    if (contains(host.name, ":"))
        host.name = concat("[", host.name.substr(0, host.name.find('%')), "]");
    return host.name.empty() || host.name.size() > longestHostName ? std::nullopt : std::optional(std::move(host));
}

std::optional<Host> hostOf(const Address& address)
{
    auto host = parseHost(address.authority);
    if (host && host->port == 0 && !address.scheme.empty())
        host->port = portOfScheme(address.scheme);
    return host;
}

} // namespace jobgate
