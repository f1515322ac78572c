#include "report/schemas/schema_parts.h"

#include "base/text.h"
#include "document/scalars.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <limits>
#include <utility>

namespace jobgate::schema {
namespace {

/// As text, its digits are followed by `ending`.
Json wholeNumber(std::string_view ending, std::string_view advice)
{
    return with(
        matching(concat(R"(\s*\+?[0-9][0-9_]*)", ending), advice),
        {{"type", arrayOf({"integer", "string"})}, {"minimum", 0}, {"maximum", std::numeric_limits<int>::max()}});
}

} // namespace

Json arrayOf(const Words& words)
{
    return words;
}

Json with(Json base, const Json& more)
{
    base.update(more);
    return base;
}

Json orTypes(Json value, const Words& types)
{
    std::ranges::copy(types, std::back_inserter(value["type"]));
    return value;
}

Json described(Json value, std::string_view title, std::string_view help)
{
    return with(std::move(value), {{"title", title}, {"description", help}});
}

Json scalar()
{
    return {{"type", arrayOf({"string", "number", "boolean"})}};
}

Json matching(std::string_view pattern, std::string_view advice)
{
    return with(scalar(), {{"pattern", concat("^", pattern)}, {"patternErrorMessage", advice}});
}

Json flag()
{
    Words words;
    for (const auto& [on, off] : flagWords)
        words.insert(words.end(), {on, off});
    return with(matching(anySpelling(words), "Write true or false."), {{"type", arrayOf({"boolean", "string"})}});
}

Json count()
{
    return wholeNumber(R"((\.00?)?\s*$)", "Write a whole number, 0 or more.");
}

Json seconds()
{
    const std::string whole = concat(R"((\.00?)?\s*($|)", anySpelling(split(secondUnits, " ")), ")");
    const std::string longer = concat(R"((\.[0-9]+)?)", anySpelling(split(concat(minuteUnits, " ", hourUnits), " ")));
    return wholeNumber(concat("(", whole, "|", longer, ")"),
                       "Write whole seconds, or a number with one unit: 180, 180s, 3m.");
}

std::string anySpelling(const Words& words)
{
    std::vector<std::string> spellings;
    for (const std::string_view word : words) {
        std::string& spelling = spellings.emplace_back();
        for (const char c : word) {
            const std::array cases{c, static_cast<char>(c - 'a' + 'A')};
            spelling += isLower(c) ? concat("[", std::string_view(cases.data(), cases.size()), "]") : "[-_ ]?";
        }
    }
    return concat(R"(\s*()", joined(spellings, "|"), R"()\s*$)");
}

Json choice(const Words& words)
{
    constexpr std::size_t mostNamed = 8;
    const std::string advice = words.size() > mostNamed ? "This is not one of the known names."
                                                        : concat("Write one of: ", joined(words, ", "), ".");
    // Editors complete from an `enum`, but by itself it would refuse `Public-Repo`.
    const Json spelt{{"pattern", concat("^", anySpelling(words))}, {"patternErrorMessage", advice}};
    return {{"type", arrayOf({"string"})}, {"anyOf", Json::array({Json{{"enum", arrayOf(words)}}, spelt})}};
}

Json listOf(const Json& item, const Json& lone)
{
    return with(orTypes(lone, {"array"}), {{"items", item}});
}

Json hasKeys(const Words& names)
{
    return {{"required", arrayOf(names)}};
}

Json closedMapping(const Json& properties)
{
    return {{"type", arrayOf({"object"})},
            {"properties", properties},
            {"patternProperties", Json{{R"(^([xX]-|x_|\$schema$|<<$))", true}}},
            {"additionalProperties", false}};
}

std::string document(const Json& root, std::string_view title, std::string_view help)
{
    return with(described(root, title, help), {{"$schema", "http://json-schema.org/draft-07/schema#"}}).dump(4) + "\n";
}

} // namespace jobgate::schema
