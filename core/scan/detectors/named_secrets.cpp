#include "base/names.h"
#include "scan/detectors/assignments.h"
#include "scan/detectors/credentials.h"
#include "scan/detectors/reading.h"
#include "scan/detectors/values.h"

namespace jobgate {
namespace {

constexpr std::size_t longestName = 80;

enum class SecretKind {
    /// A person may have chosen it.
    Password,
    /// A program made it.
    Generated,
    /// The name may as well be that of a look-up key, so the value must leave no doubt.
    Doubtful,
};

struct SecretName {
    SecretKind kind;
    std::string_view label;
    /// The name goes on to something about the secret, as in `PASSWORD_FILE`, or calls it public.
    bool describes = false;
    bool isEverydayWord = false;
};

bool isSecretKeyQualifier(std::string_view word)
{
    return isOneOf(word, {"api",     "access",   "secret",    "private",     "signing",   "encryption", "master",
                          "account", "auth",     "app",       "application", "license",   "licence",    "subscription",
                          "client",  "consumer", "shared",    "hmac",        "jwt",       "service",    "admin",
                          "deploy",  "ssh",      "preshared", "decryption",  "validation"});
}

bool isHarmlessQualifier(std::string_view word)
{
    return isOneOf(word, {"public",  "pub",     "publishable", "cache", "idempotency", "primary",    "foreign",
                          "sort",    "page",    "next",        "csrf",  "xsrf",        "partition",  "row",
                          "object",  "gpg",     "pgp",         "site",  "hashed",      "encrypted",  "continuation",
                          "example", "dummy",   "fake",        "mock",  "sample",      "pagination", "sync",
                          "cursor",  "routing", "dedup",       "lock",  "host",        "storage"});
}

/// Tokens that number a request or a page, and open nothing.
bool isHarmlessTokenQualifier(std::string_view word)
{
    return isOneOf(word, {"client", "request", "change", "update", "starting", "action", "import", "export", "resume",
                          "cancellation", "lease", "unit"});
}

std::optional<SecretName> meaningOf(std::string_view word, std::string_view previous)
{
    using enum SecretKind;
    if (endsWithAny(word, {"password", "passwd", "passwort", "passphrase"}) ||
        isOneOf(word, {"pass", "pwd", "pw", "dbpass", "requirepass", "storepass", "keypass", "passcode", "psk",
                       "bindpw", "rootpw"}))
        return SecretName{Password, "password"};
    // In Kubernetes, `existingSecret` and its like hold the name of one.
    if (word.ends_with("secret") || word == "secretkey" || (word == "key" && previous == "secret"))
        return SecretName{Password, "secret", isOneOf(previous, {"existing", "pull", "tls"})};
    if (word.ends_with("token"))
        return SecretName{Generated, "access token", isHarmlessTokenQualifier(previous)};
    if (isOneOf(word, {"credential", "credentials", "auth", "authorization"}))
        return SecretName{Generated, "credential"};
    if (!word.ends_with("key"))
        return std::nullopt;
    const std::string_view qualifier = word == "key" ? previous : word.substr(0, word.size() - 3);
    if (isSecretKeyQualifier(qualifier))
        return SecretName{Generated, qualifier == "api" ? "API key" : "secret key"};
    return word == "key" && !previous.empty() ? std::optional(SecretName{Doubtful, "secret key"}) : std::nullopt;
}

/// Words that may follow a secret's name and leave it one.
bool isVariantWord(std::string_view word)
{
    return isNumber(word) || isOneOf(word, {"value", "prod", "production", "live", "staging", "dev", "old", "new", "v",
                                            "base", "b", "hex", "plain", "text", "string", "str", "data", "key"});
}

std::optional<SecretName> secretNameIn(std::string_view name)
{
    const std::vector<std::string> words = wordsOf(name);
    if (words.empty() || isOneOf(words.back(), {"name", "names", "patterns"}))
        return std::nullopt;

    bool describes = false;
    for (std::size_t i = words.size(); i-- > 0;) {
        const std::string_view previous = i > 0 ? std::string_view(words[i - 1]) : std::string_view();
        if (auto meaning = meaningOf(words[i], previous)) {
            // By itself `pass` is also a verb, and a stage of a compiler or a renderer.
            meaning->isEverydayWord = words[i] == "pass";
            meaning->describes |= describes || isHarmlessQualifier(previous) || words.front() == "public";
            return meaning;
        }
        describes = describes || !isVariantWord(words[i]);
    }
    return std::nullopt;
}

Span nameAround(std::string_view text, std::size_t at)
{
    std::size_t begin = skipBackward(text, at, isNameCharacter, longestName);
    const std::size_t end = skipForward(text, at, isNameCharacter, longestName);
    if (hasAt(text, begin, "key") && charAt(text, begin - 1) == ' ') {
        const std::size_t earlier = skipBackward(text, begin - 1, isLetter, longestName);
        if (isSecretKeyQualifier(asciiLowerCase(between(text, earlier, begin - 1))))
            begin = earlier;
    }
    return Span::of(begin, end);
}

/// A bare word without the punctuation of the sentence, address or structure around it.
std::string_view withoutSurroundings(std::string_view text, const Assignment& assignment)
{
    std::string_view value = assignment.value.in(text);
    if (assignment.quoted)
        return value;
    if (isAmong(charAt(text, assignment.name.begin - 1), "?&"))
        value = value.substr(0, value.find('&'));
    return value.substr(0, value.find_last_not_of(")]}>.:|") + 1);
}

/// As in `OBJ_pkcs9`.
bool isConstantName(std::string_view value)
{
    return value.size() < 16 && charAt(value, skipForward(value, 0, isUpper)) == '_';
}

/// Whether a bare word is more likely a variable or an expression than a literal.
bool isCode(std::string_view text, const Assignment& assignment, std::string_view value)
{
    const std::size_t start = skipForward(value, 0, [](char c) { return isAmong(c, "&*!$@-("); }, 2);
    const std::size_t end = skipForward(value, start, [](char c) { return isWordCharacter(c) || c == '.'; });
    if (isAmong(charAt(value, end), "([{") || isAmong(value[0], "([{/"))
        return strangeness(value) < generatedFrom::callShaped || value.size() < 12;
    const bool endsStatement = charAt(text, assignment.value.end) == ';' && text[assignment.value.begin - 1] == ' ';

    if (end < value.size() ||
        (strangeness(value) >= generatedFrom::codeShaped && !endsStatement && !isConstantName(value)))
        return false;
    const bool isSetting = charAt(text, assignment.name.end) == '=' &&
                           std::ranges::none_of(assignment.name.in(text), isLower) && start == 0;
    const bool endsInNumber = isDigit(value.back()) && isDigit(charAt(value, value.size() - 2));
    return !isSetting && (endsStatement || containsAnyOf(value, "._") || start > 0 ||
                          (!endsInNumber && strangeness(value) < generatedFrom::bareWord));
}

/// As in `arn:aws:secret:NAME` and `AWS::Gateway::ApiKey`.
bool isPathPart(std::string_view text, const Assignment& assignment)
{
    const std::size_t begin = assignment.name.begin;
    return charAt(text, begin - 1) == ':' &&
           (charAt(text, begin - 2) == ':' ||
            (charAt(text, assignment.name.end) == ':' && assignment.value.begin == assignment.name.end + 1));
}

bool isCertainPassword(const Assignment& assignment, SecretName name, std::string_view value)
{
    if (assignment.quoted && contains(value, " "))
        return assignment.binding == Binding::Firm && !name.isEverydayWord && looksLikeSpacedPassword(value);
    // As in SQL's `PASSWORD 'x'` and `setPassword("x")`, unlike the next item of a list.
    const bool isArgument = assignment.quoted && assignment.value.begin == assignment.name.end + 2;
    const bool isNameShaped =
        containsAnyOf(value, "_.:") && (!assignment.quoted || strangeness(value) < generatedFrom::nameShaped);
    if ((assignment.binding != Binding::Loose || (isArgument && name.label == "password")) && !isNameShaped)
        return looksLikePassword(value) || looksGenerated(value, 16);
    // Side by side, or in the shape of a name, a digit alone is too little.
    const bool isMixed = std::ranges::any_of(value, isDigit) && std::ranges::any_of(value, isLower) &&
                         (std::ranges::any_of(value, isUpper) || containsAnyOf(value, "!@#$%*"));
    return (isMixed && looksLikePassword(value)) || looksGenerated(value, 16);
}

bool isCertain(std::string_view text, const Assignment& assignment, SecretName name, std::string_view value)
{
    if (name.describes || isPathPart(text, assignment) ||
        (name.isEverydayWord && assignment.binding == Binding::Loose) || value.starts_with("pk_") ||
        (!assignment.quoted && isCode(text, assignment, value)))
        return false;
    if (name.kind == SecretKind::Doubtful)
        return assignment.binding != Binding::Loose && looksGenerated(value, 24) &&
               (std::ranges::none_of(assignment.name.in(text), isLower) ||
                (std::ranges::all_of(value, isAlphanumeric) && !std::ranges::all_of(value, isHexDigit)));
    if (name.kind == SecretKind::Generated)
        return looksGenerated(value, assignment.binding == Binding::Loose ? 20 : 12);
    return isCertainPassword(assignment, name, value);
}

bool staysReadable(std::string_view text, const Assignment& assignment, std::string_view value)
{
    // In `secret:NAME`, the word is part of a reference.
    if (assignment.name.in(text) == "secret" && assignment.value.begin == assignment.name.end + 1 &&
        text[assignment.name.end] == ':')
        return true;
    value = trimmed(value.substr(0, value.find(" #")));
    for (int closers = 0; !assignment.quoted && closers < 4 && !isPlainReference(value); ++closers) {
        if (endsWithAny(value, {",", "]", "}"}))
            value.remove_suffix(1);
    }
    return value.empty() || isPlainReference(value) || isOneOf(value, {"true", "false", "null", "[", "{"});
}

} // namespace

std::size_t readNamedSecret(Search& search, std::size_t at)
{
    const std::string_view text = search.text;
    const Span nameSpan = nameAround(text, at);
    const auto assignment = assignmentTo(text, nameSpan);
    if (!assignment)
        return nameSpan.end;
    const std::string_view value = withoutSurroundings(text, *assignment);
    // Most names are given nothing like a secret, and that is quicker to see than what the name means.
    const bool isCandidate =
        value.size() >= 7 && (!std::ranges::all_of(value, [](char c) { return isLetter(c) || isAmong(c, "_.()"); }) ||
                              strangeness(value) >= generatedFrom::anyValue);
    const bool masks = search.purpose == Purpose::Mask && assignment->binding != Binding::Loose;
    const auto name = isCandidate || masks ? secretNameIn(nameSpan.in(text)) : std::nullopt;
    if (!name)
        return nameSpan.end;
    if (masks && name->kind != SecretKind::Doubtful) {
        const Span widest = widestValue(text, *assignment);
        if (!staysReadable(text, *assignment, widest.in(text))) {
            search.add(widest.begin, widest.end, name->label);
            return widest.end;
        }
    }
    if (isCandidate && isCertain(text, *assignment, *name, value))
        search.addByName(assignment->value.begin, assignment->value.begin + value.size(), name->label);
    return nameSpan.end;
}

} // namespace jobgate
