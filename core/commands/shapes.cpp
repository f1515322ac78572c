#include "commands/shapes.h"

#include "base/names.h"
#include "base/paths.h"
#include "base/text.h"
#include "commands/shell/word.h"
#include "document/scalars.h"
#include "policy/values/hosts.h"

namespace jobgate {
namespace {

constexpr std::string_view fileExtensions = "c cc cfg cjs conf cpp cs css csv go h hpp html ini ipynb java js json "
                                            "jsonl jsx kt lock log md mjs mk php pl py rb "
                                            "rs rst scss sh sql svg swift tf toml ts tsv tsx txt vue xml yaml yml";

bool isIpv4(const std::vector<std::string_view>& labels)
{
    return labels.size() == 4 && std::ranges::all_of(labels, [](std::string_view label) {
               return isNumber(label) && parseCount(label).value_or(256) < 256;
           });
}

HostLikeness likenessByName(const std::vector<std::string_view>& labels, bool suggestive, bool lenient)
{
    const auto isExtension = [](std::string_view label) { return isListed(label, fileExtensions); };
    // A Java package runs the other way round, and `config.yaml.example` is a file.
    if (labels.size() < 2 || isListed(labels.front(), "com org net io") ||
        std::any_of(labels.begin() + 1, labels.end(), isExtension))
        return HostLikeness::No;
    const std::string_view last = labels.back();
    const bool likely = isListed(last, "com net") || (lenient && isListed(last, "local dev test app co")) ||
                        (suggestive && isListed(last, "org io internal example corp lan cloud ai edu gov svc invalid "
                                                      "localhost info xyz eu uk de fr nl ru cn jp us"));
    return likely ? HostLikeness::UnlessAFile : HostLikeness::No;
}

} // namespace

HostLikeness hostLikeness(std::string_view word, bool lenient)
{
    if (!containsAnyOf(word, ".:") && !word.starts_with("localhost"))
        return HostLikeness::No;
    const Address address = splitAddress(word);
    if (address.authority.starts_with('['))
        return contains(address.authority, "::") && parseHost(address.authority) ? HostLikeness::Yes : HostLikeness::No;
    const std::string_view name = address.authority.substr(0, address.authority.find(':'));
    const std::string_view port = address.authority.substr(std::min(name.size() + 1, address.authority.size()));
    const auto inHostName = [](char c) { return isAlphanumeric(c) || c == '.' || c == '-' || !isAscii(c); };
    if (name.empty() || name[0] == '.' || name[0] == '-' || !std::ranges::all_of(name, inHostName) ||
        (!port.empty() && !isNumber(port)))
        return HostLikeness::No;
    const std::vector<std::string_view> labels = split(name, ".");
    if (folded(name) == "localhost" || (isIpv4(labels) && (address.login.empty() || !port.empty())))
        return HostLikeness::Yes;
    if (!port.empty()) {
        // An image's tag and a line number are small; a service's port is not.
        const int number = parseCount(port).value_or(0);
        const bool service = number == 80 || number == 443 || (number >= 1024 && number <= 65535);
        const bool named =
            !isDigit(labels.back()[0]) && (labels.size() == 1 || !isListed(labels.back(), fileExtensions));
        return named && (service || labels.size() > 1) ? HostLikeness::Yes : HostLikeness::No;
    }
    const bool suggestive = lenient || labels.size() > 2 || address.rest.starts_with('/');
    return address.login.empty() ? likenessByName(labels, suggestive, lenient) : HostLikeness::No;
}

bool looksLikePath(std::string_view word)
{
    if (containsAnyOf(word, "*?[{$@%^") || word.ends_with("..."))
        return false;
    const std::size_t slash = word.find('/');
    if (slash == std::string_view::npos)
        return isListed(extensionOf(word), fileExtensions);
    return !isListed(word.substr(0, slash), "origin upstream refs application text image linux darwin windows");
}

Meaning meaningOf(std::string_view name)
{
    if (isOneOf(name, {"LANG", "LANGUAGE"}) || name.starts_with("LC_"))
        return Meaning::Locale;
    const std::vector<std::string> words = wordsOf(name);
    const std::string whole = joined(words, "");
    const auto has = [&](std::string_view list) { return hasListedWord(words, list); };
    const std::string_view last = words.empty() ? std::string_view() : words.back();
    const bool onDisk = isListed(last, "file path from dir");
    if ((has("no exclude ignore pattern patterns grep regex filter xpath goprivate gonosumdb gonoproxy") && !onDisk) ||
        (has("api base public route") && isListed(last, "base prefix")))
        return Meaning::Pattern;
    if (last == "tz" || whole.ends_with("timezone"))
        return Meaning::Timezone;
    if (last == "locale")
        return Meaning::Locale;
    if (last == "umask")
        return Meaning::Umask;
    if (isListed(last, "retries retry tries reruns attempts") ||
        (has("retry retries") && isListed(last, "count limit max")))
        return Meaning::Retries;
    if (isListed(last, "host hosts hostname pghost proxy"))
        return Meaning::Host;
    if (isListed(last, "url uri endpoint server servers addr address registry domain dsn broker brokers"))
        return Meaning::MaybeHost;
    if (isListed(last, "port pgport"))
        return Meaning::Port;
    return has("version module settings package class file") ? Meaning::NotAHost : Meaning::None;
}

std::optional<std::string_view> referencedSecret(std::string_view value)
{
    value = trimmed(value);
    if (const std::size_t space = value.find(' '); isListed(folded(value.substr(0, space)), "bearer basic token"))
        value.remove_prefix(std::min(space, value.size() - 1) + 1);
    if (value.starts_with("secret:")) {
        const std::string_view name = trimmed(value.substr(7));
        return name.empty() || containsAnyOf(name, " \t\n") ? std::nullopt : std::optional(name);
    }
    if (value.starts_with("${{") && value.ends_with("}}")) {
        value = trimmed(value.substr(3, value.size() - 5));
        value.remove_prefix(value.starts_with("secrets.") ? 8 : 0);
    } else if (value.starts_with("${") && value.ends_with('}')) {
        value = value.substr(2, value.size() - 3);
    } else if (value.starts_with('$') && std::ranges::none_of(value, isLower)) {
        // `$ecret1` is more likely a password than a variable.
        value.remove_prefix(1);
    } else {
        return std::nullopt;
    }
    return !value.empty() && variableNameLength(value) == value.size() ? std::optional(value) : std::nullopt;
}

} // namespace jobgate
