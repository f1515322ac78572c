// The part of ValueReader that finds credentials and references to secrets.
#include "commands/value_reader.h"

#include "commands/shell/word.h"
#include "scan/detectors/reading.h"

namespace jobgate {
namespace {

/// The name that ends just before `end`, past a closing quote.
std::string_view nameBefore(std::string_view text, std::size_t end)
{
    end -= end > 0 && text[end - 1] == ' ' ? 1 : 0;
    end -= end > 0 && (text[end - 1] == '"' || text[end - 1] == '\'') ? 1 : 0;
    std::size_t begin = end;
    while (begin > 0 && isNameCharacter(text[begin - 1]))
        --begin;
    return begin > 0 && text[begin - 1] == '/' ? std::string_view() : text.substr(begin, end - begin);
}

/// Long and mixed enough to be a token rather than a user's name or a setting.
bool mayBeToken(std::string_view text)
{
    return text.size() >= 12 && std::ranges::any_of(text, isDigit) && std::ranges::any_of(text, isLetter) &&
           !containsAnyOf(text, "@ ");
}

/// Names that mean a credential only in a header or a URL's query.
bool isWebCredential(std::string_view text, std::string_view name, std::string_view value)
{
    const bool inQuery = name.data() > text.data() && containsAnyOf({name.data() - 1, 1}, "?&");
    return (name == "Cookie" && contains(value, "=")) ||
           (inQuery && isListed(name, "key sig signature auth code") && mayBeToken(value));
}

} // namespace

const PolicyEntry* ValueReader::credentialEntry(std::string_view name) const
{
    if (name.starts_with("--no-"))
        return nullptr;
    const Match match = m_policy.match("forbidden_keys", name);
    // `-PapiKey` is an option's letter, then a name.
    const bool behindLetter = !match && name.size() > 3 && name[0] == '-' && isUpper(name[1]);
    return behindLetter ? m_policy.match("forbidden_keys", name.substr(2)).entry : match.entry;
}

void ValueReader::readCredential(const Word& name, std::string_view secret, const Word& value, const PolicyEntry* entry)
{
    if (const auto reference = referencedSecret(secret)) {
        const bool ownVariable = contains(secret, "$") && m_defined.contains(*reference) && *reference != name.text;
        if (!ownVariable)
            add(Mention::Kind::SecretReference, *reference, value);
        return;
    }
    // With `--password-stdin` in shell text, the secret may be anywhere in that text.
    const bool piped =
        secret.empty() && name.text.ends_with("stdin") && name.span.end - name.span.begin > name.text.size() + 2;
    const Span unplaced = piped ? name.span : Span();
    const Span masked = secret.empty() ? unplaced : narrowed(value.span, secret);
    Mention& mention = add(Mention::Kind::Credential, name.text, name);
    mention.secret = masked;
    mention.entry = entry;
}

void ValueReader::readText(const Word& word)
{
    if (word.text.starts_with("secret:") && referencedSecret(word.text)) {
        readCredential({}, word.text, word);
        return;
    }
    if (const std::size_t at = word.text.find('@'); word.text.starts_with("jdbc:oracle:") && at != std::string::npos)
        readLogin(std::string_view(word.text).substr(0, at).substr(word.text.rfind(':', at) + 1), word);
    readReferences(word);
    readAssignments(word);
}

void ValueReader::readReferences(const Word& word)
{
    const std::string_view text = word.text;
    for (std::size_t at = text.find('$'); at != std::string_view::npos; at = text.find('$', at + 1)) {
        const std::string_view rest = text.substr(at + (text.substr(at).starts_with("${") ? 2 : 1));
        const std::string_view name = rest.substr(0, variableNameLength(rest));
        if (!m_defined.contains(name) && credentialEntry(name))
            add(Mention::Kind::SecretReference, name, word);
    }
}

void ValueReader::readAssignments(const Word& word)
{
    const std::string_view text = word.text;
    for (std::size_t at = 0; at + 1 < text.size(); ++at) {
        // A colon alone is too common, as in `npm run token:check`; a header or a JSON key has more around it.
        const bool colon = text[at] == ':' && at > 0 &&
                           (text[at + 1] == ' ' || !isNameCharacter(text[at - 1]) || isUpper(text[0])) &&
                           text[at + 1] != ':' && text[at - 1] != ':';
        const std::string_view name = text[at] == '=' || colon ? nameBefore(text, at) : "";
        if (name.empty() || text[at + 1] == '=' || (colon && name == "secret" && text[at + 1] != ' '))
            continue;
        const PolicyEntry* entry = credentialEntry(name);
        constexpr std::size_t longestValue = 512;
        const std::string_view rest = text.substr(std::min(text.find_first_not_of(" \"'", at + 1), text.size()));
        const std::string_view value = rest.substr(
            0, rest.substr(0, entry ? rest.size() : longestValue).find_first_of(colon ? "\"'\n" : "\"'\n &;"));
        if (!entry && !isWebCredential(text, name, value.substr(0, longestValue)))
            continue;
        readCredential({std::string(name), word.span}, value, word, entry);
        at = static_cast<std::size_t>(value.data() - text.data()) + value.size();
    }
}

void ValueReader::readLogin(std::string_view login, const Word& word)
{
    // Oracle's drivers put a slash between user and password.
    if (const std::size_t mark = login.find_first_of(":/"); mark != std::string_view::npos && mark + 1 < login.size())
        readCredential({std::string(unnamed::passwordInUrl), word.span}, login.substr(mark + 1), word);
    else if (mayBeToken(login))
        readCredential({std::string(unnamed::tokenInUrl), word.span}, login, word);
}

} // namespace jobgate
