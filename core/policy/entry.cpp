#include "policy/entry.h"

#include "base/names.h"
#include "base/paths.h"
#include "base/text.h"
#include "base/well_known.h"
#include "document/scalars.h"
#include "policy/values/file_pattern.h"
#include "policy/values/hosts.h"
#include "policy/values/tools.h"
#include "scan/scanner.h"

namespace jobgate {
namespace {

Result<std::string> normalHost(std::string_view value)
{
    const Address address = splitAddress(value);
    if (!address.login.empty())
        return Error{"holds a login; write the host alone"};
    if (address.rest.size() > 1)
        return Error{"has more than a host and a port; paths and address ranges are not matched"};
    const bool wildcard = address.authority.starts_with("*.");
    const auto host = parseHost(address.authority.substr(wildcard ? 2 : 0));
    if (!host)
        return Error{"is not a host; write `a.example`, `a.example:8080` or `*.a.example`"};
    return concat(wildcard ? "*." : "", host->text());
}

Result<std::string> normalUmask(std::string_view value)
{
    if (value.starts_with("0o"))
        value.remove_prefix(2);
    const std::string digits = concat("000", value);
    if (value.empty() || value.size() > 4 || digits.find_first_not_of("01234567") != std::string::npos ||
        digits[digits.size() - 4] != '0')
        return Error{"is not three octal digits, such as `027`"};
    return digits.substr(digits.size() - 3);
}

Result<std::string> normalPlace(KeyId key, std::string_view value)
{
    if (containsAnyOf(value, "*?"))
        return Error{concat("has a wildcard, but ", quote(key->name), " takes plain paths")};
    const std::string path = normalPath(value);
    return key->kind == KeyKind::Ban ? joined(split(folded(path), "/:"), "/") : path;
}

Result<std::string> normalName(KeyId key, std::string_view value)
{
    if (containsAnyOf(value, "*?"))
        return Error{concat("has a wildcard, but ", quote(key->name), " takes plain names")};
    if (key->type == EntryType::Tool)
        return toolIdentity(value);
    return key->type == EntryType::Words ? joined(wordsOf(value), "") : normalizedKey(value);
}

Result<std::string> normalToolchain(KeyId key, std::string_view value)
{
    const std::vector<std::string_view> segments = split(value, "/\\");
    if (std::ranges::find(segments, "..") != segments.end())
        return Error{"has `..` in it; write the folder that it leads to"};
    const bool inHome =
        !value.starts_with('/') && !segments.empty() && isOneOf(segments.front(), {"~", "$HOME", "${HOME}"});
    if (!inHome && !value.starts_with('/'))
        return Error{"starts with neither `~/` nor `/`"};
    auto path = normalPlace(key, inHome ? concat("~", value.substr(segments.front().size())) : std::string(value));
    if (path && isOneOf(*path, {"~", "/"}))
        return Error{"would show a test everything; name the runtime's or the package cache's own folder"};
    return path;
}

Result<std::string> normalRunnerName(std::string_view value)
{
    if (!std::ranges::all_of(value, [](char c) { return isAlphanumeric(c) || !isAscii(c) || isAmong(c, " ._-"); }))
        return Error{"needs a name of letters, digits, `.`, `-` and `_`"};
    return normalizedKey(value);
}

Result<std::string> normalCommand(std::string_view value)
{
    if (containsAnyOf(value, "*|;&`\"'") || value.starts_with('-'))
        return Error{"is not a program followed by plain words; a ban covers any further arguments already"};
    std::vector<std::string_view> words = split(value, " \t");
    const std::string program = programName(words.front());
    words.front() = program;
    return joined(words, " ");
}

Result<std::string> normalKeyName(std::string_view value)
{
    const auto key = keyNamed(value);
    if (key && (*key)->grants())
        return std::string((*key)->name);
    const std::string_view meant = key ? "" : closestKey(value);
    return Error{concat("is neither an allowlist nor `exceptions`", suggestionOf(meant))};
}

Result<std::string> normalForm(KeyId key, std::string_view value)
{
    switch (key->type) {
    case EntryType::Name:
    case EntryType::Tool:
    case EntryType::Words:
        return normalName(key, value);
    case EntryType::Caseless:
        return folded(value);
    case EntryType::Umask:
        return normalUmask(value);
    case EntryType::Directory:
    case EntryType::Path:
    case EntryType::Sink:
    case EntryType::File:
        return normalPlace(key, value);
    case EntryType::Host:
        return normalHost(value);
    case EntryType::Runner:
        return normalRunnerName(value);
    case EntryType::Toolchain:
        return normalToolchain(key, value);
    case EntryType::Command:
        return normalCommand(value);
    case EntryType::FilePattern:
        return normalPattern(value);
    case EntryType::SectionName:
        if (!isListed(normalizedKey(value), "route host plan"))
            return Error{"is not a section; write `route`, `host` or `plan`"};
        return normalizedKey(value);
    case EntryType::KeyName:
        return normalKeyName(value);
    case EntryType::Count:
    case EntryType::Seconds:
        if (const auto count = key->type == EntryType::Count ? parseCount(value) : parseSeconds(value))
            return concat(*count);
        return Error{"is not a whole number from 0 to 2147483647"};
    case EntryType::Regex:
        if (const auto fault = Scanner::faultInPattern(std::string(value)))
            return Error{"cannot be used: " + *fault};
        break;
    case EntryType::Exact:
    case EntryType::Exception:
        break;
    }
    return std::string(value);
}

} // namespace

bool PolicyEntry::isBuiltIn() const
{
    return place.path() == builtInPolicyPath;
}

Result<std::string> normalEntry(KeyId key, std::string_view value)
{
    value = trimmed(value);
    if (value.empty())
        return Error{"is empty"};
    if (key->type != EntryType::Regex && (contains(value, "“") || contains(value, "‘")))
        return Error{"has curly quotes; use straight ones"};
    auto normal = normalForm(key, value);
    return normal && normal->empty() ? Error{"has no letter or digit"} : std::move(normal);
}

std::string waivedValue(RuleId rule, std::string_view value)
{
    const auto key = KeyId::find(rule->policyKey);
    if (key && (*key)->type == EntryType::FilePattern)
        return normalPath(value);
    if (key && (*key)->type == EntryType::Host && (value.ends_with(":80") || value.ends_with(":443")))
        value = value.substr(0, value.rfind(':'));
    auto normal = key ? normalEntry(*key, value) : Error{};
    return normal ? std::move(*normal) : std::string(trimmed(value));
}

std::string programName(std::string_view word)
{
    std::string name = folded(word.substr(word.find_last_of("/\\") + 1));
    if (name.ends_with(".exe"))
        name.resize(name.size() - 4);
    // A project's own launcher for its build tool.
    if (isOneOf(name, {"mvnw", "gradlew"}))
        name.pop_back();
    return name;
}

std::string exceptionBucket(std::string_view value, std::string_view cardBucket)
{
    return concat(cardBucket, "/", value);
}

std::string commandBucket(std::string_view words)
{
    return concat(words, " ");
}

std::string bucketOf(const PolicyEntry& entry)
{
    if (entry.key->type == EntryType::Exception)
        return exceptionBucket(entry.normal, patternBucket(entry.cards));
    if (entry.key->type == EntryType::FilePattern)
        return patternBucket(entry.normal);
    return entry.key->type == EntryType::Command ? entry.normal.substr(0, entry.normal.find(' ')) : entry.normal;
}

} // namespace jobgate
