#include "base/text.h"
#include "diagnostics/rules.h"
#include "policy/edit/outline.h"
#include "policy/keys.h"
#include "policy/runner.h"
#include "policy/values/entry_keys.h"
#include "report/schemas/schema_parts.h"
#include "report/schemas/schemas.h"

#include <algorithm>
#include <iterator>

namespace jobgate {
namespace schema {
namespace {

Json entryValue(const PolicyKey& key)
{
    const auto one = [&](std::string_view pattern, std::string_view advice) {
        return matching(concat(notAList, R"((?=\s*\S))", pattern),
                        concat("Write one ", key.noun, " in each entry", advice, "."));
    };
    switch (key.type) {
    case EntryType::Name:
    case EntryType::Tool:
    case EntryType::Words:
    case EntryType::Directory:
    case EntryType::Path:
    case EntryType::Sink:
        return one("[^*?]*$", ", without wildcards");
    case EntryType::Toolchain:
        return one(R"((?!.*/\.\.(/|\s*$))\s*(~|\$HOME|\$\{HOME\})?/+[^/*?][^*?]*$)", ", as ~/… or an absolute path");
    case EntryType::Host:
        return matching(R"(\s*([A-Za-z][A-Za-z0-9+.-]*://)?(\*\.)?[^\s,*/@]+/?\s*$)",
                        "Write one host, such as a.example, a.example:8080 or *.a.example.");
    case EntryType::Umask:
        return matching("(0o)?0?[0-7]{1,3}$", "Write three octal digits, such as 027.");
    case EntryType::Command:
        return one(R"([^-][^*|;&`"']*$)", ": a program, then plain words");
    case EntryType::FilePattern:
        return one("(?!!)", ", without a leading !");
    case EntryType::Runner:
    case EntryType::Caseless:
    case EntryType::Exact:
        return one("", "");
    case EntryType::SectionName:
    case EntryType::KeyName:
        return choice(closedValuesOf(*KeyId::find(key.name)));
    case EntryType::Count:
        return count();
    case EntryType::Seconds:
        return seconds();
    case EntryType::Regex:
    case EntryType::Exception:
    case EntryType::File:
        break;
    }
    return scalar();
}

/// Each of `keys`, with the value that it has in `values`.
Json describedKeys(const auto& keys, const Json& values)
{
    Json properties;
    for (const auto& key : keys)
        properties[key.name] = described(values.at(key.name), key.label, concat(key.help, "."));
    return properties;
}

Json entryDetails(const Json& value)
{
    const Json note = orTypes(scalar(), {"null"});
    const Json date = with(matching(R"(\s*([0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])(?![0-9])|$))",
                                    "Write year, month and day, such as 2027-03-01."),
                           {{"type", arrayOf({"string", "null"})}});
    return with(describedKeys(detailKeys, {{"reason", note}, {"ticket", note}, {"owner", note}, {"expires", date}}),
                {{"value", described(value, "Value", "What the entry names.")}});
}

/// What an entry must be where it is a mapping.
Json entryKeys(const Json& properties, const Words& required)
{
    return with(hasKeys(required), {{"properties", properties}, {"additionalProperties", false}});
}

Json exceptionEntry()
{
    Words ruleNames;
    std::ranges::transform(rules, std::back_inserter(ruleNames), &Rule::name);
    Json more = describedKeys(exceptionKeys, {{"rule", choice(ruleNames)}, {"card", scalar()}, {"file", scalar()}});
    more["reason"] = described(scalar(), "Reason", "Why the rule is waived.");
    return with(entryKeys(with(entryDetails(scalar()), more), {"rule", "value", "reason"}),
                {{"type", arrayOf({"object"})}, {"anyOf", Json::array({hasKeys({"card"}), hasKeys({"file"})})}});
}

/// A preset's name, or a mapping.
Json runnerEntry(const Json& name)
{
    Words agents;
    Words bareNames;
    for (const RunnerPreset& preset : runnerPresets) {
        agents.push_back(preset.agent);
        if (!preset.endpoint.empty())
            bareNames.push_back(preset.agent);
    }
    const Json words = listOf(scalar(), scalar());
    const Json values{
        {"agent", choice(agents)},
        {"command", words},
        {"api", choice({modelApiNames.begin(), modelApiNames.end()})},
        {"endpoint",
         matching(
             R"(\s*([Hh][Tt]{2}[Pp][Ss]://[^\s@?#]+|[Hh][Tt]{2}[Pp]://(localhost|127[0-9.]+|\[::1\])([:/][^\s@?#]*)?)\s*$)",
             "Write an https:// address, or an http:// one on this machine, without a login or a query.")},
        {"model", scalar()},
        {"key", matching(R"(\s*(\$\{?|secret:)?[A-Za-z_][A-Za-z0-9_]*\}?\s*$)",
                         "Write the name of a variable, never the key.")},
        {"data_classes", words},
        {"toolchains", flag()}};
    Json properties = with(entryDetails(name), describedKeys(runnerKeys, values));
    properties.erase("value");
    properties["name"] = described(name, "Name", "What cards and `--runner` call it.");
    return with(
        entryKeys(properties, {"name"}),
        {{"type", arrayOf({"string", "object"})}, {"if", Json{{"type", "string"}}}, {"then", choice(bareNames)}});
}

/// A value, or a mapping that holds one.
Json entryOf(const PolicyKey& key)
{
    if (key.type == EntryType::Exception)
        return exceptionEntry();
    const Json value = entryValue(key);
    if (key.type == EntryType::Runner)
        return runnerEntry(value);
    return with(orTypes(value, {"object"}), entryKeys(entryDetails(value), {"value"}));
}

} // namespace
} // namespace schema

std::string policySchema()
{
    using namespace schema;
    Json properties;
    for (const PolicyKey& key : policyKeys) {
        const Json entry = entryOf(key);
        const Json setting = key.isList() ? orTypes(listOf(entry, entry), {"null"}) : entry;
        properties[key.name] = described(setting, key.label, key.help);
    }
    return document(closedMapping(properties), "Jobgate policy",
                    "What AI agent jobs may use: the organisation's at the root, and a team's in its folder.");
}

} // namespace jobgate
