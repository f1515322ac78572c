#include "base/text.h"
#include "card/record.h"
#include "report/schemas/schema_parts.h"
#include "report/schemas/schemas.h"

#include <algorithm>

namespace jobgate {
namespace schema {
namespace {

/// A pattern, to be put after `^`, for a word with one letter added, dropped, changed or swapped.
std::string typoFor(std::string_view word)
{
    // One changed letter turns a three-letter name into an unrelated word.
    const bool isShort = word.size() <= 3;
    std::vector<std::string> typos{concat(word, ".")};
    for (std::size_t i = 0; i < word.size(); ++i) {
        const std::string_view head = word.substr(0, i);
        typos.push_back(concat(head, ".", word.substr(i)));
        if (!isShort)
            typos.push_back(concat(head, ".?", word.substr(i + 1)));
        if (i + 1 < word.size())
            typos.push_back(concat(head, word.substr(i + 1, 1), word.substr(i, 1), word.substr(i + 2)));
    }
    return concat("(?!", anySpelling({word}), ")(", joined(typos, "|"), ")$");
}

Json noTypoFor(const Words& words)
{
    std::string pattern;
    for (const std::string_view word : words)
        pattern += concat("(?!", typoFor(word), ")");
    return matching(pattern, concat("Did you mean ", joined(words, " or "), "?"));
}

Json valueOf(FieldId field)
{
    constexpr std::string_view listAdvice = "Write a list, such as [a, b], and not one string that looks like one.";
    constexpr std::string_view file = R"((?!.*\?)(?!.*\{[^}]*,)(?!\s*!.*[*/]))";
    const Json lone = matching(notAList, listAdvice);
    switch (field->type) {
    case FieldType::Free:
        return Json::object();
    case FieldType::Text:
    case FieldType::FlagOrName:
        return scalar();
    case FieldType::Choice:
        return choice(choicesOf(field));
    case FieldType::Word:
        // Any other word makes a valid card, which a gate refuses.
        return with(noTypoFor(choicesOf(field)), {{"examples", arrayOf(choicesOf(field))}});
    case FieldType::Flag:
        return flag();
    case FieldType::Count:
        return count();
    case FieldType::Seconds:
        return seconds();
    case FieldType::Names:
        return listOf(matching(concat(notAList, R"(\s*\S)"), "Write one name in each entry."), lone);
    case FieldType::Files:
        return listOf(
            matching(concat(file, R"(\s*\S)"), "Name one file, folder or pattern; only * and ** are wildcards."),
            matching(concat(file, notAList),
                     "Write a list of files, folders or patterns; only * and ** are wildcards."));
    case FieldType::Arguments:
        return listOf(scalar(), lone);
    case FieldType::Command:
        return listOf(scalar(), scalar());
    case FieldType::Variables: {
        const Json variable = with(matching("[^=]*=", "Write NAME=value."), {{"type", arrayOf({"string"})}});
        return with(orTypes(listOf(variable, variable), {"object"}),
                    {{"additionalProperties", orTypes(scalar(), {"null"})}});
    }
    case FieldType::Citations:
        return {{"type", arrayOf({"object"})}};
    case FieldType::Plan:
        break;
    }
    return {{"type", arrayOf({"string", "object"})},
            {"if", Json{{"type", "object"}}},
            {"then", Json{{"$ref", "#/definitions/plan"}}}};
}

Json propertiesOf(std::initializer_list<Section> sections)
{
    Json properties;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const FieldId field = FieldId::at(i);
        if (std::ranges::find(sections, field->section) == sections.end())
            continue;
        Json value = valueOf(field);
        if (field->required || field->type == FieldType::Plan)
            value["minLength"] = 1;
        else if (!value.empty())
            value = orTypes(value, {"null"});
        properties[field->name] = described(value, field->label, field->help);
    }
    return properties;
}

Json hasKeyOf(std::initializer_list<Section> sections)
{
    Json each;
    for (const Json properties = propertiesOf(sections); const auto& property : properties.items())
        each.push_back(hasKeys({property.key()}));
    return {{"anyOf", each}};
}

/// But for `data_classes`, which `data_class` may stand in for.
Json requirementsOf(Section section)
{
    Words names;
    for (const Field& field : fields) {
        if (field.section == section && field.required && field.name != FieldId("data_classes")->name)
            names.push_back(field.name);
    }
    return hasKeys(names);
}

/// A plan may have keys of its own, which its card may cite, so only typos for the known ones are marked.
Json planMapping()
{
    Json spellings;
    for (const Field& field : fields) {
        if (field.section == Section::Plan || field.section == Section::Common)
            spellings.push_back(noTypoFor({field.name}));
    }
    return with(requirementsOf(Section::Plan),
                {{"type", "object"},
                 {"properties", propertiesOf({Section::Free, Section::Common, Section::Plan})},
                 {"propertyNames", Json{{"allOf", spellings}}}});
}

Json cardMapping()
{
    const Json hasHost = hasKeyOf({Section::Host});
    const Json lacksHost{{"not", hasHost}};
    const Json namesData =
        with(hasKeys({"data_classes"}), {{"properties", Json{{"data_classes", Json{{"minItems", 1}}}}}});
    const Json hostNeeds =
        with(requirementsOf(Section::Host), {{"if", Json{{"not", hasKeys({"data_class"})}}}, {"then", namesData}});
    // A card with neither section is asked for the shorter one.
    const Json sections =
        Json::array({Json{{"if", Json{{"anyOf", Json::array({hasKeyOf({Section::Route}), lacksHost})}}},
                          {"then", requirementsOf(Section::Route)}},
                     Json{{"if", hasHost}, {"then", hostNeeds}}});
    return with(closedMapping(propertiesOf(
                    {Section::Free, Section::Common, Section::Card, Section::Route, Section::Host, Section::Run})),
                {{"allOf", sections}});
}

} // namespace
} // namespace schema

std::string cardSchema()
{
    using namespace schema;
    const Json isPlan = with(hasKeyOf({Section::Plan}),
                             {{"type", "object"}, {"not", hasKeyOf({Section::Card, Section::Route, Section::Host})}});
    return document({{"if", isPlan},
                     {"then", Json{{"$ref", "#/definitions/plan"}}},
                     {"else", cardMapping()},
                     {"definitions", Json{{"plan", planMapping()}}}},
                    "Jobgate card",
                    "A job for an AI agent: a route section, a host section or both, and maybe a plan.");
}

std::string planSchema()
{
    return schema::document(schema::planMapping(), "Jobgate plan", "How an AI agent's job runs.");
}

} // namespace jobgate
