#include "scan/detectors/credentials.h"

#include "scan/detectors/assignments.h"
#include "scan/detectors/decoding.h"
#include "scan/detectors/reading.h"
#include "scan/detectors/values.h"

namespace jobgate {
namespace {

constexpr std::size_t longestLogin = 256;
constexpr std::size_t keyHeadLength = 288;
constexpr std::size_t longestKeyText = 16000;

/// Where the syntax says that it is a password, even a plain word is one, if it is no stand-in.
bool isLoginPassword(std::string_view user, std::string_view password)
{
    if (password == user || password.empty())
        return false;
    const bool isWord = std::ranges::all_of(password, isAlphanumeric) && std::ranges::any_of(password, isLower) &&
                        password.size() >= (std::ranges::any_of(password, isDigit) ? 6U : 10U);
    return (isWord && !isPlaceholder(password)) || looksLikePassword(password) || looksGenerated(password, 16);
}

void addLoginPassword(Search& search, std::string_view user, Span password, std::string_view label)
{
    const std::string_view value = password.in(search.text);
    if (search.purpose == Purpose::Mask ? !isPlainReference(value) : isLoginPassword(user, value))
        search.addByName(password.begin, password.end, label);
}

/// The runs of digits in a key's body, whatever quotes, escapes and indentation lie between its lines.
std::vector<std::string_view> keyLinesIn(std::string_view body)
{
    std::vector<std::string_view> lines;
    for (std::size_t at = 0; at < body.size();) {
        const std::size_t end = skipForward(body, at, isBase64Digit);
        const std::string_view line = between(body, charAt(body, at - 1) == '\\' ? at + 1 : at, end);
        if (line.size() >= 32 && strangeness(line) >= generatedFrom::keyLine)
            lines.push_back(line);
        at = end + 1;
    }
    return lines;
}

} // namespace

std::size_t readPrivateKey(Search& search, std::size_t at)
{
    const std::string_view text = search.text;
    const std::size_t begin = skipForward(text, skipForward(text, at, [](char c) { return c == '-'; }), isSpace);
    const auto bodyWithin = [&](std::size_t limit) {
        return text.substr(begin, text.substr(begin, limit).find("----")).substr(0, limit);
    };
    // Headers such as `Proc-Type` may come first; code that only mentions the armour has no digits so near.
    const bool hasKey = !keyLinesIn(bodyWithin(keyHeadLength)).empty();
    if (!hasKey && search.purpose == Purpose::Detect)
        return at;

    const std::string_view body = bodyWithin(hasKey ? longestKeyText : keyHeadLength);
    const auto lines = keyLinesIn(body);
    std::size_t end = skipForward(text, !lines.empty() ? lines.back().end() - text.begin() : begin, isBase64Digit);
    if (hasAt(text, begin + body.size(), "-----end"))
        end = begin + body.size();
    else if (hasKey)
        end = skipForward(text, skipForward(text, end, isSpace), [](char c) { return isBase64Digit(c) || c == '='; });
    end = skipBackward(text, end, isSpace, end - begin);
    search.hits.push_back({Span::of(begin, end), "private key", joined(lines, "")});
    return end;
}

std::size_t readWebKey(Search& search, std::size_t at)
{
    // The members of a JSON Web Key come in any order. A private key has `d`, and a shared one `k`.
    const std::string_view text = search.text;
    const auto inObject = [](char c) { return c != '{' && c != '}'; };
    const std::size_t end = skipForward(text, at, inObject, longestKeyText);
    for (std::size_t next = skipBackward(text, at, inObject, longestKeyText); next < end;) {
        const Span name = Span::of(next, skipForward(text, next, isNameCharacter, end - next));
        next = name.end + 1;
        const bool isPrivate =
            isOneOf(name.in(text), {"d", "k"}) ||
            (search.purpose == Purpose::Mask && isOneOf(name.in(text), {"p", "q", "dp", "dq", "qi"}));
        const auto member = isPrivate ? assignmentTo(text, name) : std::nullopt;
        if (member && member->binding == Binding::Firm && looksGenerated(member->value.in(text), 22))
            search.add(member->value.begin, member->value.end, "private key");
    }
    return end;
}

void readOracleLogin(Search& search, std::size_t at)
{
    const std::string_view text = search.text;
    at += isQuoteMark(charAt(text, at)) ? 1 : 0;
    const std::size_t slash =
        skipForward(text, at, [](char c) { return isWordCharacter(c) || isAmong(c, "$#{}"); }, longestLogin);
    if (slash == at || charAt(text, slash) != '/')
        return;
    const Assignment password = literalAt(text, slash + 1);
    const std::size_t length = password.quoted ? noLimit : password.value.in(text).rfind('@');
    addLoginPassword(search, between(text, at, slash),
                     length == noLimit ? password.value : Span::of(slash + 1, slash + 1 + length), "database password");
}

void readUrlPassword(Search& search, std::size_t at)
{
    const std::string_view text = search.text;
    const auto inLogin = [](char c) { return !isSpace(c) && !isQuoteMark(c) && !isAmong(c, "\\<>"); };
    const std::size_t colon =
        skipForward(text, at, [&](char c) { return inLogin(c) && !isAmong(c, ":/?#"); }, longestLogin);
    if (charAt(text, colon) != ':') {
        const std::string_view authority = between(text, at, colon);
        const std::string_view user = authority.substr(0, authority.find('@'));
        // A Sentry address starts with a key that is meant to be public.
        if (user.size() < authority.size() && looksGenerated(user, 20) && !contains(authority, "sentry"))
            search.addByName(at, at + user.size(), "token in a URL");
        return;
    }
    const std::string_view rest = between(text, colon + 1, skipForward(text, colon, inLogin, longestLogin));
    // People leave `@` and `/` unescaped in passwords; but after a port comes a path, which may hold `@` too.
    const std::size_t digits = skipForward(rest, 0, isDigit);
    const std::size_t first = rest.find('@');
    if (first == noLimit || (digits <= 5 && isAmong(charAt(rest, digits), "/?,")))
        return;
    const std::size_t length = rest.substr(0, rest.find_first_of("/?,", first)).rfind('@');
    addLoginPassword(search, between(text, at, colon), Span::of(colon + 1, colon + 1 + length), "password in a URL");
}

void readDataSource(Search& search, std::size_t at)
{
    const std::size_t end = at - std::string_view("@tcp(").size();
    const std::size_t begin =
        skipBackward(search.text, end, [](char c) { return !isSpace(c) && !isQuoteMark(c); }, longestLogin);
    const std::string_view login = between(search.text, begin, end);
    if (const std::size_t colon = login.rfind(':'); colon != noLimit)
        addLoginPassword(search, login.substr(0, colon), Span::of(begin + colon + 1, end), "database password");
}

void readPasswordFileLine(Search& search, std::size_t at)
{
    const std::string_view text = search.text;
    const std::size_t end = lineEnd(text, at, longestLogin);
    const auto fields = split(between(text, at, end), ":");
    if (fields.size() == 3 && !containsAnyOf(between(text, at, end), " \t"))
        addLoginPassword(search, fields[1], Span::of(end - fields[2].size(), end), "database password");
}

void readLoginCall(Search& search, std::size_t at)
{
    // The password is the last argument, after a user's name.
    const std::string_view text = search.text;
    at = skipForward(text, at, [](char c) { return !isAmong(c, ",)"); }, longestLogin);
    for (int later = 0; later < 2 && charAt(text, at) == ','; ++later) {
        const Assignment argument = literalAt(text, skipForward(text, at + 1, isSpace, longestLogin));
        at = argument.value.end + (argument.quoted ? 1 : 0);
        if (argument.quoted && charAt(text, at) == ')' && looksLikePassword(argument.value.in(text)))
            search.addByName(argument.value.begin, argument.value.end, "password");
    }
}

void readSignature(Search& search, std::size_t at)
{
    const std::size_t end = endOfOpaqueValue(search.text, at);
    if (looksGenerated(between(search.text, at, end), 40))
        search.add(at, end, "signature of a signed URL");
}

void readAuthorization(Search& search, std::size_t at)
{
    const std::string_view text = search.text;
    const std::size_t begin = skipForward(text, at, isBlank, 8);
    const std::size_t end = endOfOpaqueValue(text, begin);
    const std::string_view value = between(text, begin, end);
    if (value.size() < 8)
        return;
    if (!hasAt(text, at - 6, "basic ")) {
        if (looksGenerated(value, 16))
            search.addByName(begin, end, "bearer token");
        return;
    }
    const std::string login = fromBase64(value);
    const std::size_t colon = login.find(':');
    if (colon != noLimit && std::ranges::all_of(login, isReadable) &&
        (isLoginPassword(login.substr(0, colon), login.substr(colon + 1)) ||
         looksGenerated(login.substr(0, colon), 20)))
        search.add(begin, end, "HTTP Basic credentials");
}

void readCommandLogin(Search& search, std::size_t at)
{
    const std::string_view text = search.text;
    const Span word = literalAt(text, at).value;
    const bool namesUser = hasAt(text, at - 3, "-u ") || hasAt(text, at - 7, "--user ");
    const std::size_t colon = word.in(text).find(':');
    // "Identified by" is ordinary English, unless a string follows.
    if (hasAt(text, at - 3, "by ") && !isAmong(charAt(text, at), "'\""))
        return;
    if (!namesUser)
        addLoginPassword(search, {}, word, "password");
    else if (colon != noLimit && !isNumber(word.in(text).substr(colon + 1)))
        addLoginPassword(search, word.in(text).substr(0, colon), Span::of(word.begin + colon + 1, word.end),
                         "password");
}

} // namespace jobgate
