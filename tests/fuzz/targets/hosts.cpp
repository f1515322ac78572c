#include "policy/values/hosts.h"

#include "fuzz/targets/invariants.h"
#include "fuzz/targets/targets.h"
#include "policy/entry.h"

#include <QUrl>

namespace jobgate::test {
namespace {

void checkHost(const Host& host)
{
    const auto isPlain = [](char c) { return isLower(c) || isDigit(c) || containsAnyOf({&c, 1}, "-_."); };
    const bool isIpv6 = host.name.starts_with('[') && host.name.ends_with(']') &&
                        host.name.find_first_not_of("0123456789abcdef:.", 1) == host.name.size() - 1;
    require(isIpv6 || std::ranges::all_of(host.name, isPlain), "a host has one spelling", printable(host.name));
    require(host.port >= 0 && host.port <= 65535, "a port is one");
    const auto again = parseHost(host.text());
    require(again && again->text() == host.text(), "normalising a host twice equals once", host.text());
}

/// Where we name a host, a client that takes the same address must not go to another.
void checkAgainstClient(std::string_view address, const Host& host)
{
    const QUrl url(QString::fromUtf8(address), QUrl::StrictMode);
    if (!url.isValid() || url.host().isEmpty())
        return;
    const auto theirs = parseHost(url.host(QUrl::FullyEncoded).toStdString());
    require(theirs && theirs->name == host.name && url.port(host.port) == host.port, "QUrl finds the same host",
            host.text());
}

} // namespace

void fuzzHosts(std::string_view input)
{
    const Address address = splitAddress(input);
    require(input.starts_with(address.scheme) && input.ends_with(concat(address.authority, address.rest)),
            "an address is cut without loss");
    if (const auto host = hostOf(address)) {
        checkHost(*host);
        checkAgainstClient(input, *host);
    }
    if (const auto entry = normalEntry("allowed_hosts", input)) {
        const auto again = normalEntry("allowed_hosts", *entry);
        require(again && *again == *entry, "normalising an entry twice equals once", *entry);
    }
}

} // namespace jobgate::test
