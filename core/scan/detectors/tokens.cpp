#include "scan/detectors/credentials.h"
#include "scan/detectors/decoding.h"
#include "scan/detectors/reading.h"
#include "scan/detectors/values.h"

#include <zlib.h>

namespace jobgate {
namespace {

constexpr std::string_view base62Digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
constexpr std::string_view base36Digits = "0123456789abcdefghijklmnopqrstuvwxyz";

std::uint64_t numberIn(std::string_view written, std::string_view digits)
{
    std::uint64_t number = 0;
    for (const char c : written)
        number = (number * digits.size()) + digits.find(c);
    return number;
}

std::uint64_t crcOf(std::string_view bytes)
{
    return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

bool endsInCrc(std::string_view text, std::size_t width, std::string_view digits)
{
    return crcOf(text.substr(0, text.size() - width)) == numberIn(text.substr(text.size() - width), digits);
}

bool checksumHolds(TokenCheck check, std::string_view token, std::string_view body)
{
    if (check == TokenCheck::Base62Crc)
        return endsInCrc(body, 6, base62Digits);
    if (check == TokenCheck::Base36Crc)
        return endsInCrc(token, 7, base36Digits);
    if (check != TokenCheck::HexCrc)
        return false;
    const auto written = static_cast<std::uint32_t>(numberIn(token.substr(token.size() - 8), "0123456789abcdef"));
    return crcOf(token.substr(0, token.size() - 9)) == __builtin_bswap32(written);
}

bool isSignedJwt(std::string_view token)
{
    const auto parts = split(token, ".");
    return parts.size() >= 3 && parts.back().size() >= 16 && contains(fromBase64(parts[0]), "\"alg\"") &&
           !isPlaceholder(parts.back()) && !contains(fromBase64(parts[1]), "\"1234567890\"");
}

/// A terminal's colour code ends in a letter, and the token follows it at once.
bool startsWord(std::string_view text, std::size_t at)
{
    if (!isAlphanumeric(charAt(text, at - 1)))
        return true;
    const std::size_t code = skipBackward(text, at - 1, [](char c) { return isDigit(c) || c == ';'; }, 16);
    return text[at - 1] == 'm' && charAt(text, code - 1) == '[';
}

/// The secret has no prefix, and in a downloaded CSV no name beside it either.
void readAwsSecretAfter(Search& search, std::size_t at)
{
    for (const std::string_view word : split(search.text.substr(at, 160), " \t\r\n,;:=\"'`<>()|")) {
        if (const std::size_t begin = word.data() - search.text.data(); word.size() == 40 && looksGenerated(word, 40))
            search.add(begin, begin + word.size(), "AWS secret key");
    }
}

} // namespace

std::size_t readToken(Search& search, const Detector& detector, std::size_t at)
{
    const std::string_view text = search.text;
    const std::size_t bodyBegin = at - detector.matchedBody;
    std::size_t begin = bodyBegin - detector.prefixLength;
    if (detector.check == TokenCheck::NumberFirst)
        begin = skipBackward(text, begin, isDigit, 8);
    // An address may have anything before its host, and a Telegram token follows `bot` in one.
    if (!startsWord(text, begin) && !hasAt(text, begin - 3, "bot"))
        return at;
    std::size_t end = skipForward(text, at, [&](char c) { return detector.allows(c); }, detector.mostBody);
    const std::size_t runEnd = end;
    // A long run that is turned down is not read again for each prefix inside it.
    const std::size_t passed = runEnd - at > 256 ? runEnd : at;
    while (end > at && text[end - 1] == '.')
        --end;
    const std::string_view token = between(text, begin, end);
    const std::string_view body = between(text, bodyBegin, end);
    if (body.size() < detector.leastBody || body.size() > detector.mostBody || isAlphanumeric(charAt(text, runEnd)))
        return passed;
    // A checksum that fails proves nothing, since formats change and pastes get cut; the look of it decides then.
    const std::string_view secret = detector.check == TokenCheck::SecretFirst ? token : body;
    const bool isReal = detector.check == TokenCheck::Jwt
                            ? isSignedJwt(token)
                            : checksumHolds(detector.check, token, body) ||
                                  (strangeness(secret) >= generatedFrom::tokenBody && !isPlaceholder(secret));
    if (!isReal)
        return passed;
    search.add(begin, end, detector.label);
    if (detector.check == TokenCheck::AwsPair)
        readAwsSecretAfter(search, end);
    return end;
}

} // namespace jobgate
