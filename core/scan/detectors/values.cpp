#include "scan/detectors/values.h"

#include "base/names.h"
#include "scan/detectors/reading.h"

#include <array>

namespace jobgate {
namespace {

/// For each letter, those that often follow it in English words and in names in code.
constexpr std::array<std::string_view, 26> usualFollowers{"bcdfgiklmnprstuvwxy",
                                                          "aeilorsuy",
                                                          "acehiklorstuy",
                                                          "abdeilorsuy",
                                                          "abcdefglmnpqrstvwxy",
                                                          "aefilortuy",
                                                          "aeghilnorsu",
                                                          "aeiortu",
                                                          "abcdefgklmnoprstvxz",
                                                          "aeosu",
                                                          "aeis",
                                                          "adefilostuvy",
                                                          "abeimopsuy",
                                                          "acdefgiklnopstuvy",
                                                          "abcdfgiklmnoprstuvwx",
                                                          "aehiloprstuy",
                                                          "u",
                                                          "acdefgiklmnoprstuvy",
                                                          "acehiklopstuwy",
                                                          "acehiloprstuwy",
                                                          "abcdefgilmnprst",
                                                          "aeio",
                                                          "aehinors",
                                                          "acept",
                                                          "eimnopst",
                                                          "aeo"};

bool isUsualPair(char first, char second)
{
    return isAmong(toLower(second), usualFollowers[toLower(first) - 'a']);
}

/// Words of which no real secret is wholly made.
bool isFillerWord(std::string_view word)
{
    return isNumber(word) || word.size() == 1 ||
           isOneOf(word,
                   {"abc",         "access",      "admin",  "api",      "app",    "auth",     "bad",      "bar",
                    "baz",         "bearer",      "change", "client",   "db",     "default",  "demo",     "dev",
                    "foo",         "foobar",      "guest",  "here",     "id",     "invalid",  "key",      "local",
                    "me",          "mock",        "my",     "mypass",   "mysql",  "mysecret", "new",      "none",
                    "not",         "null",        "old",    "pass",     "passwd", "password", "postgres", "pwd",
                    "real",        "root",        "secret", "session",  "set",    "some",     "string",   "test",
                    "testing",     "the",         "token",  "testpass", "user",   "value",    "wrong",    "mypassword",
                    "newpassword", "testpassword"});
}

/// Such as `Admin@123`: weak, but shaped to get past a real system's rule on capitals and digits.
bool isWeakChoice(std::string_view value, const std::vector<std::string>& words)
{
    return value.size() >= 8 && isUpper(value[0]) && isLower(value[1]) && words.size() == 2 && isNumber(words[1]) &&
           isOneOf(words[0], {"abc", "access", "admin", "guest", "mysql", "postgres", "root"});
}

/// Words that sentences about a password have, and a row of chosen words seldom has.
bool isMessageWord(std::string_view word)
{
    return containsAnyPart(word, {"pass", "secret", "char", "invalid", "incorrect", "require"}) ||
           isOneOf(word, {"and",  "are", "be",    "cannot", "enter", "error", "failed", "for",  "from",   "has",
                          "in",   "is",  "least", "must",   "no",    "not",   "of",     "or",   "please", "should",
                          "that", "the", "this",  "to",     "use",   "used",  "when",   "with", "you"});
}

/// How many characters are `step` above the one before them.
std::size_t stepsOf(std::string_view value, int step)
{
    std::size_t count = 0;
    for (std::size_t i = 1; i < value.size(); ++i)
        count += value[i] - value[i - 1] == step ? 1 : 0;
    return count;
}

bool isTemplate(std::string_view value)
{
    const bool isVariable = isAmong(value[0], "$@%:") &&
                            skipForward(value, value.starts_with("$$") ? 2 : 1, isNameCharacter) == value.size() &&
                            (strangeness(value) < generatedFrom::nameShaped || std::ranges::none_of(value, isLower) ||
                             (contains(value, "_") && std::ranges::none_of(value, isDigit)));
    const bool isBracketed = isAmong(value.front(), "<[{(%") && isAmong(value.back(), ">]})%");
    const bool namesVariable = contains(value, "_") && std::ranges::none_of(value, isLower) &&
                               std::ranges::all_of(value, isWordCharacter) && value.size() < 48;
    // A long generated password may hold any pair of signs by chance.
    const bool hasGap =
        containsAnyPart(value, {"${", "$(", "{{", "#{", "%(", "<%", "{%", "{}", "{0}", "%s", "$env:", "\\$"}) &&
        (strangeness(value) < generatedFrom::codeShaped || value.size() < 20);
    const bool isPattern = containsAnyPart(value, {"[a-z", "[A-Z", "[0-9", "&lt;", "&rdquo"});
    return isVariable || isPattern || namesVariable || isBracketed || hasGap || isPlainReference(value) ||
           value.starts_with("ENC[") || value.starts_with("ENC(");
}

/// A path, an address, or the name of an entry in a store of secrets.
bool isLocator(std::string_view value)
{
    if (containsAnyPart(value, {"://", ":\\", "::", "->"}) || value.starts_with("arn:") || value.starts_with("urn:"))
        return true;
    return containsAnyOf(value, "/\\") && strangeness(value) < generatedFrom::nameShaped;
}

bool isDigest(std::string_view value)
{
    const bool isCryptHash = value.starts_with('$') && std::ranges::count(value, '$') >= 3;
    return isCryptHash || std::ranges::any_of(std::array{"sha1", "sha256", "sha384", "sha512", "md5", "pbkdf2"},
                                              [&](std::string_view name) { return hasAt(value, 0, name); });
}

bool couldBeLiteral(std::string_view value)
{
    const bool isHexNumber = value.starts_with("0x") && value.size() < 20;
    return std::ranges::count_if(value, isLetter) >= 3 && !isHexNumber && std::ranges::none_of(value, isSpace) &&
           !isTemplate(value) && !isLocator(value) && !isDigest(value) && stepsOf(value, 1) * 4 < value.size() * 3 &&
           !isPlaceholder(value);
}

/// Four or more words, joined by hyphens.
bool isPassphrase(std::string_view value)
{
    const auto words = split(value, "-");
    return words.size() >= 4 && std::ranges::all_of(words, [](std::string_view word) {
               return word.size() >= 3 && std::ranges::all_of(word, isLower) && !isFillerWord(word);
           });
}

} // namespace

bool isPlainReference(std::string_view value)
{
    const auto wraps = [&](std::string_view open, std::string_view close) {
        if (value.size() <= open.size() + close.size() || !value.starts_with(open) || !value.ends_with(close))
            return false;
        const std::string_view name = trimmed(between(value, open.size(), value.size() - close.size()));
        return std::ranges::all_of(name, isNameCharacter) && (open != "$" || std::ranges::none_of(name, isLower));
    };
    return wraps("secret:", "") || wraps("${{", "}}") || wraps("${", "}") || wraps("{{", "}}") || wraps("$", "") ||
           wraps("%", "%");
}

bool isPlaceholder(std::string_view value)
{
    const std::string lower = asciiLowerCase(value);
    if (stepsOf(lower, 0) * 2 >= value.size() ||
        containsAnyPart(lower, {"example", "changeme", "changeit", "placeholder", "redacted", "replace", "dummy",
                                "sample", "xxxxx", "***", "...", "…", "•", "deadbeef", "asdfasdf", "notreal"}))
        return true;
    const std::vector<std::string> words = wordsOf(value);
    const auto saysSo = [](std::string_view word) {
        return isOneOf(word, {"your", "fake", "todo", "insert", "fixme"});
    };
    return lower.starts_with("your") || (std::ranges::any_of(words, saysSo) && value.size() < 64) ||
           (std::ranges::all_of(words, isFillerWord) && !isWeakChoice(value, words) &&
            std::ranges::count_if(words, [](std::string_view word) { return word.size() == 1; }) < 3 &&
            std::ranges::count_if(value, isLetter) > 2);
}

std::size_t endOfOpaqueValue(std::string_view text, std::size_t at)
{
    return skipForward(text, at, [](char c) { return isNameCharacter(c) || isAmong(c, "+/=~:%|"); }, 4096);
}

int strangeness(std::string_view value)
{
    int pairs = 0;
    int score = 0;
    for (std::size_t i = 1; i < value.size(); ++i) {
        const char first = value[i - 1];
        const char second = value[i];
        if (!isAlphanumeric(first) || !isAlphanumeric(second) || (isDigit(first) && isDigit(second)))
            continue;
        ++pairs;
        if (isLower(first) && isUpper(second))
            score += 50;
        else if (isDigit(first) || isDigit(second) || !isUsualPair(first, second))
            score += 100;
    }
    return pairs == 0 ? 0 : score / pairs;
}

bool looksGenerated(std::string_view value, std::size_t leastLength)
{
    return value.size() >= leastLength && endOfOpaqueValue(value, 0) == value.size() &&
           strangeness(value) >= generatedFrom::anyValue && couldBeLiteral(value);
}

bool looksLikePassword(std::string_view value)
{
    if (value.size() < 7 || value.size() > 128 || !couldBeLiteral(value))
        return false;
    // The names of standards, such as `PKCS-12`, are short and in capitals.
    if (value.size() < 10 && std::ranges::none_of(value, isLower))
        return false;
    if (!std::ranges::all_of(value, isAscii))
        return std::ranges::any_of(value, isDigit) && std::ranges::count_if(value, isAlphanumeric) >= 6;
    // Such as `my-app-tls-v2`: the name of a secret more often than one.
    if (std::ranges::count(value, '-') >= 2 && std::ranges::none_of(value, isUpper) &&
        std::ranges::count_if(value, isDigit) <= 2 && strangeness(value) < generatedFrom::nameShaped &&
        std::ranges::all_of(value, isNameCharacter))
        return isPassphrase(value);
    // A label may end in a mark, as in "Required!".
    const bool hasSymbol = containsAnyOf(value.substr(0, value.size() - 1), "!@#$%^&*+?");
    return std::ranges::any_of(value, isDigit) || hasSymbol ||
           (value.size() >= 10 && strangeness(value) >= generatedFrom::lettersAlone) || isPassphrase(value);
}

bool looksLikeSpacedPassword(std::string_view value)
{
    const auto isTyped = [](char c) { return isAlphanumeric(c) || isAmong(c, " !@#$&*+?"); };
    if (value.size() < 12 || value.size() > 128 || !std::ranges::all_of(value, isTyped) || contains(value, " $") ||
        !isAlphanumeric(value[0]) || isPlaceholder(value))
        return false;
    const auto words = split(value, " ");
    const std::string lower = asciiLowerCase(value);
    const auto isChosen = [](std::string_view word) {
        return word.size() >= 3 && std::ranges::all_of(word, isLower) && !isFillerWord(word);
    };
    // Labels, in any language, start with a capital and keep their digits apart from their letters.
    const auto isMixed = [](std::string_view word) {
        return std::ranges::any_of(word, isDigit) && std::ranges::count_if(word, isLower) >= 3 && isLetter(word[0]);
    };
    const bool endsInNumber = words.size() >= 3 && !words.back().empty() && isDigit(words.back().front()) &&
                              (isLower(value[0]) || words.back().size() >= 2) && std::ranges::any_of(value, isLower);
    return std::ranges::none_of(split(lower, " "), isMessageWord) &&
           (endsInNumber || std::ranges::any_of(words, isMixed) ||
            (words.size() >= 4 && std::ranges::all_of(words, isChosen)));
}

} // namespace jobgate
