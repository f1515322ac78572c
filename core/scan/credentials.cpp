#include "scan/credentials.h"

#include "scan/assignments.h"
#include "scan/decoding.h"
#include "scan/reading.h"
#include "scan/values.h"

namespace jobgate {
namespace {

constexpr std::size_t longestLogin = 256;
constexpr std::size_t longestKeyText = 12000;

/// Where the syntax says that it is a password, even a plain word is one, if it is no stand-in.
bool isLoginPassword(std::string_view user, std::string_view password)
{
    if (password == user || password.empty())
        return false;
    const bool isLongWord = password.size() >= 10 && std::ranges::all_of(password, isLower) && !isPlaceholder(password);
    return isLongWord || looksLikePassword(password) || looksGenerated(password, 16);
}

void addLoginPassword(Search& search, std::string_view user, Span password, std::string_view label)
{
    const std::string_view value = password.in(search.text);
    if (search.purpose == Purpose::Mask ? !isPlainReference(value) : isLoginPassword(user, value))
        search.add(password.begin, password.end, label);
}

/// The digits of a key's body, whatever quotes, escapes and indentation lie between its lines.
std::string keyDigitsIn(std::string_view body)
{
    std::string digits;
    for (std::size_t at = 0; at < body.size(); ++at) {
        if (body[at] == '\\')
            at = skipForward(body, at, [](char c) { return c == '\\'; }) + (charAt(body, at + 1) == '/' ? 0 : 1);
        const std::size_t end = skipForward(body, at, isBase64Digit);
        if (end - at >= 32 && strangeness(between(body, at, end)) >= 30)
            digits += between(body, at, end);
        at = charAt(body, end) == '\\' && end > at ? end - 1 : end;
    }
    return digits;
}

} // namespace

std::size_t readPrivateKey(Search& search, std::size_t at)
{
    const std::string_view text = search.text;
    const auto isDash = [](char c) { return c == '-'; };
    const std::size_t begin = skipForward(text, skipForward(text, at, isDash), isSpace);
    const std::string_view rest =
        between(text, begin, begin + (search.purpose == Purpose::Mask ? text.size() : longestKeyText));
    const std::size_t length = std::min(rest.find("----"), rest.size());
    const std::size_t end = std::max(begin, skipBackward(text, begin + length, isSpace));
    const std::string_view body = between(text, begin, end);
    // Headers such as `Proc-Type` may come first; code that only mentions the armour has no digits so near.
    const bool hasBody = !keyDigitsIn(body.substr(0, 320)).empty();
    const bool isArmoured = hasAt(text, begin + length, "-----end");
    if (hasBody || (search.purpose == Purpose::Mask && isArmoured))
        search.hits.push_back({Span::of(begin, end), "private key", keyDigitsIn(body)});
    else if (search.purpose == Purpose::Mask)
        search.add(begin, skipForward(text, begin, isBase64Digit), "private key");
    return end;
}

void readUrlPassword(Search& search, std::size_t at)
{
    const std::string_view text = search.text;
    const auto inLogin = [](char c) { return !isSpace(c) && !isQuoteMark(c) && !isAmong(c, "\\<>"); };
    const std::size_t colon =
        skipForward(text, at, [&](char c) { return inLogin(c) && !isAmong(c, ":/?#"); }, longestLogin);
    if (charAt(text, colon) != ':')
        return;
    const std::string_view rest = between(text, colon + 1, skipForward(text, colon, inLogin, longestLogin));
    // People leave `@` and `/` unescaped in passwords; but after a port comes a path, which may hold `@` too.
    const std::size_t digits = skipForward(rest, 0, isDigit);
    const std::size_t first = rest.find('@');
    if (first == noLimit || (digits <= 5 && isAmong(charAt(rest, digits), "/?,")))
        return;
    const std::size_t length = rest.substr(0, rest.find_first_of("/?,", first)).rfind('@');
    addLoginPassword(search, between(text, at, colon), Span::of(colon + 1, colon + 1 + length), "password in a URL");
}

void readAuthorization(Search& search, std::size_t at)
{
    const std::string_view text = search.text;
    const std::size_t begin = skipForward(text, at, isBlank, 8);
    const std::size_t end =
        skipForward(text, begin, [](char c) { return isNameCharacter(c) || isAmong(c, "+/=~|%"); }, 4096);
    const std::string_view value = between(text, begin, end);
    if (value.size() < 8)
        return;
    if (!hasAt(text, at - 6, "basic ")) {
        if (looksGenerated(value, 16))
            search.add(begin, end, "bearer token");
        return;
    }
    const std::string login = fromBase64(value);
    const std::size_t colon = login.find(':');
    if (colon != noLimit && isReadable(login) &&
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
    if (!namesUser)
        addLoginPassword(search, {}, word, "password");
    else if (colon != noLimit && !isNumber(word.in(text).substr(colon + 1)))
        addLoginPassword(search, word.in(text).substr(0, colon), Span::of(word.begin + colon + 1, word.end),
                         "password");
}

} // namespace jobgate
