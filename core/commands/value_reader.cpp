#include "commands/value_reader.h"

#include "base/names.h"
#include "base/paths.h"
#include "document/scalars.h"
#include "policy/values/hosts.h"

#include <ranges>

namespace jobgate {
namespace {

constexpr std::string_view tokenSeparators = " \t\r\n\"'`()<>,;=|";

std::string stemOf(std::string_view name)
{
    std::vector<std::string> words = wordsOf(name);
    words.back() = words.back().starts_with("pg") ? "pg" : "";
    return joined(words, "");
}

/// `BASE_PATH=/docs` is a path on a web site, but `BASE_PATH=/srv/docs` is on the disk.
bool isSitePath(std::string_view name, std::string_view value)
{
    if (!value.starts_with('/') || containsAnyOf(value, " :,;") || contains(value, ".."))
        return false;
    const std::vector<std::string> words = wordsOf(name);
    const std::vector<std::string_view> folders = split(value, "/");
    return words.size() > 1 && words.back() == "path" &&
           isListed(words[words.size() - 2], "base public context url uri route api health healthcheck metrics") &&
           (folders.empty() ||
            !isListed(
                folded(folders.front()),
                "app applications backup backups bin boot builds code data dev efs etc export home host lib lib64 "
                "library media mnt nas net nfs nix opt private proc root run sbin scratch secrets shared snap "
                "src srv storage sys system tmp users usr var vault volumes work workspace workspaces"));
}

std::string withPort(std::string_view host, std::string_view port)
{
    return concat(host.ends_with(']') ? host : host.substr(0, host.rfind(':')), ":", port);
}

/// A URL ends at white space or its closing quote, and in a list at a comma, unless that is part of its login.
std::size_t endOfUrl(std::string_view text, std::size_t begin, std::size_t authority)
{
    constexpr std::size_t longestLogin = 256;
    const char before = begin > 0 ? text[begin - 1] : ' ';
    const std::size_t login = splitAddress(text.substr(authority, longestLogin)).login.size();
    std::size_t end = authority;
    while (end < text.size() && !isSpace(text[end]) && (text[end] != ',' || end < authority + login) &&
           (text[end] != before || (before != '"' && before != '\'')))
        ++end;
    return end;
}

} // namespace

Span ValueReader::narrowed(Span span, std::string_view part) const
{
    constexpr std::size_t longestSearched = 4096;
    const std::string_view written = span.in(m_text);
    const std::size_t at =
        written.size() > longestSearched || part.empty() ? std::string_view::npos : written.find(part);
    if (at == std::string_view::npos || written.find(part, at + 1) != std::string_view::npos)
        return span;
    return Span::of(span.begin + at, span.begin + at + part.size());
}

Mention& ValueReader::add(Mention::Kind kind, std::string_view value, const Word& word)
{
    return m_mentions.emplace_back(
        Mention{kind, std::string(value), narrowed(word.span, value), m_origin, m_directory});
}

void ValueReader::readNamed(const Word& name, const Word& value)
{
    if (const PolicyEntry* entry = credentialEntry(name.text)) {
        readCredential(name, value.text, value, entry);
        return;
    }
    const std::string_view text = trimmed(value.text);
    const Meaning meaning = text.empty() || referencedSecret(text) ? Meaning::None : meaningOf(name.text);
    if (meaning == Meaning::Timezone) {
        add(Mention::Kind::Timezone, text, value);
    } else if (meaning == Meaning::Locale) {
        add(Mention::Kind::Locale, text, value);
    } else if (meaning == Meaning::Umask) {
        add(Mention::Kind::Umask, text, value);
    } else if (meaning == Meaning::Retries && isNumber(text)) {
        add(Mention::Kind::Retries, text, value);
    } else if (meaning == Meaning::Port && isNumber(text) && text != "0") {
        m_namedPorts.push_back({stemOf(name.text), m_mentions.size()});
        add(Mention::Kind::Host, text, value).value = concat("localhost:", text);
    } else if (meaning == Meaning::Host || meaning == Meaning::MaybeHost) {
        readHosts(name, value, meaning);
    } else if (isSitePath(name.text, text)) {
        readValue(value, Meaning::Pattern);
    } else {
        readValue(value, meaning == Meaning::None && !name.isOption() ? Meaning::MaybeHost : meaning);
    }
}

void ValueReader::readHosts(const Word& name, const Word& value, Meaning meaning)
{
    const std::string_view text = trimmed(value.text);
    const bool dotted = contains(text, ".") && !contains(text, "@") && !looksLikePath(text.substr(0, text.find('/')));
    // `--host=x86_64-linux-gnu` is a compiler's target.
    const bool isAddress = (meaning == Meaning::Host || dotted) && !contains(text, "://") && !isAnchored(text) &&
                           !text.starts_with('.') && !contains(text, "-linux-") && !isNumber(text) &&
                           !parseFlag(text).has_value();
    if (!isAddress) {
        // `PUBLIC_URL=/docs` is a path on a web site, not on the disk.
        const bool onASite = text.starts_with('/') && wordsOf(name.text).back() == "url";
        readValue(value, onASite ? Meaning::Pattern : Meaning::MaybeHost);
        return;
    }
    readText(value);
    const std::vector<std::string_view> addresses = split(text, ", ");
    for (const std::string_view address : addresses)
        readAddress(address, value);
    if (!addresses.empty())
        m_lastNamedHost = m_namedHosts[stemOf(name.text)] = m_mentions.size() - 1;
}

void ValueReader::readAddress(std::string_view text, const Word& word, int usualPort)
{
    text = trimmed(text);
    Address address = splitAddress(text);
    auto host = hostOf(address);
    // A password with a `/` or `#` in it would be taken for the port.
    if (const std::size_t at = text.rfind('@');
        !host && contains(address.authority, ":") && contains(address.rest, "@")) {
        const std::size_t begin = address.scheme.empty() ? 0 : address.scheme.size() + 3;
        address.login = text.substr(begin, at - begin);
        address.authority = splitAddress(text.substr(at + 1)).authority;
        host = hostOf(address);
    }
    readLogin(address.login, word);
    if (host && host->port == 0 && address.scheme.empty())
        host->port = usualPort;
    Mention& mention = add(Mention::Kind::Host, address.authority, word);
    if (host)
        mention.value = host->text();
}

void ValueReader::setPort(std::string_view port, const Word& word, std::size_t first)
{
    const auto own = std::span(m_mentions).subspan(first) | std::views::reverse;
    if (const auto host = std::ranges::find(own, Mention::Kind::Host, &Mention::kind); host != own.end())
        host->value = withPort(host->value, port);
    else if (m_lastNamedHost)
        m_mentions[*m_lastNamedHost].value = withPort(m_mentions[*m_lastNamedHost].value, port);
    else
        readAddress(concat("localhost:", port), word);
}

void ValueReader::readValue(const Word& word, Meaning meaning)
{
    readText(word);
    std::string_view text = trimmed(word.text);
    if (text.starts_with("secret:"))
        return;
    for (std::size_t mark = text.find("://"); mark != std::string_view::npos; mark = text.find("://")) {
        std::size_t begin = mark;
        while (begin > 0 && (isAlphanumeric(text[begin - 1]) || text[begin - 1] == '+'))
            --begin;
        const std::size_t end = endOfUrl(text, begin, mark + 3);
        readTokens(text.substr(0, begin), word, meaning);
        readUrl(text.substr(begin, end - begin), word);
        text.remove_prefix(end);
    }
    readTokens(text, word, meaning);
}

void ValueReader::readWrittenPath(const Word& word)
{
    const std::size_t first = m_mentions.size();
    readValue(word, Meaning::NotAHost);
    for (Mention& mention : std::span(m_mentions).subspan(first))
        mention.written = true;
}

void ValueReader::readUrl(std::string_view url, const Word& word)
{
    url = url.substr(0, url.find_last_not_of("),;\"'>") + 1);
    const Address address = splitAddress(url);
    if (!address.authority.empty())
        readAddress(url, word);
    else if (address.scheme.starts_with("sqlite") && address.rest.size() > 1)
        add(Mention::Kind::Path, address.rest.substr(1), word).doubtful = true;
    else if (!address.rest.empty())
        add(Mention::Kind::Path, address.rest, word);
}

void ValueReader::readTokens(std::string_view text, const Word& word, Meaning meaning)
{
    if (meaning == Meaning::Pattern)
        return;
    const bool prose = containsAnyOf(text, " \t\n(");
    for (const std::string_view token : split(text, tokenSeparators)) {
        // Inside code or prose, `config.key` is a property and a lone slash divides.
        const char before = token.data() == text.data() ? ' ' : *(token.data() - 1);
        const bool standsOut =
            before == '"' || before == '\'' || before == '=' || token[0] == '.' || containsAnyOf(token, "/:");
        if (!prose || (standsOut && std::ranges::any_of(token, isAlphanumeric)))
            readToken(token, word, meaning, prose);
    }
}

void ValueReader::readToken(std::string_view token, const Word& word, Meaning meaning, bool doubtful)
{
    if (token.starts_with('@'))
        token.remove_prefix(1);
    // An option may have its path joined on: `-I/opt/include`, `-javaagent:/opt/a.jar`.
    if (token.starts_with('-'))
        token = token.size() > 2 && containsAnyOf(token.substr(2, 1), "/~.")
                    ? token.substr(2)
                    : token.substr(std::min(token.find(":/"), token.size()));
    if (token.size() > 2 && token[0] == ':' && isNumber(token.substr(1))) {
        readAddress(concat("localhost", token), word);
        return;
    }
    const Address address = splitAddress(token);
    if (const std::size_t colon = address.authority.find(':');
        address.login == "git" && colon != std::string_view::npos) {
        readAddress(address.authority.substr(0, colon), word, 22);
        return;
    }
    const HostLikeness likeness =
        meaning == Meaning::NotAHost ? HostLikeness::No : hostLikeness(token, meaning == Meaning::MaybeHost);
    if (likeness == HostLikeness::Yes) {
        readAddress(token, word);
    } else if (likeness == HostLikeness::UnlessAFile) {
        add(Mention::Kind::HostOrFile, address.authority, word);
        add(Mention::Kind::Path, token, word).doubtful = true;
    } else {
        const bool drive = token.size() > 2 && token[1] == ':' && isAnchored(token) && isUpper(token[0]);
        for (const std::string_view path : split(token, drive ? "" : ":"))
            add(Mention::Kind::Path, path, word).doubtful = doubtful || !looksLikePath(path);
    }
}

std::vector<Mention> ValueReader::finish()
{
    for (const NamedAt& port : m_namedPorts) {
        const auto host = m_namedHosts.find(port.stem);
        if (host == m_namedHosts.end())
            continue;
        std::string& address = m_mentions[port.mention].value;
        address = withPort(m_mentions[host->second].value, address.substr(address.find(':') + 1));
        m_mentions[host->second].value = address;
    }
    return std::move(m_mentions);
}

} // namespace jobgate
