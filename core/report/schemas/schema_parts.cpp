#include "report/schemas/schema_parts.h"

#include "base/text.h"

#include <QJsonDocument>

#include <limits>

namespace jobgate::schema {

QString textOf(std::string_view text)
{
    return QString::fromUtf8(text);
}

QJsonArray arrayOf(const Words& words)
{
    QJsonArray array;
    std::ranges::transform(words, std::back_inserter(array), textOf);
    return array;
}

QJsonObject with(QJsonObject base, const QJsonObject& more)
{
    for (auto keyword = more.begin(); keyword != more.end(); ++keyword)
        base.insert(keyword.key(), keyword.value());
    return base;
}

QJsonObject orTypes(QJsonObject value, const Words& types)
{
    QJsonArray all = value["type"].toArray();
    std::ranges::transform(types, std::back_inserter(all), textOf);
    value["type"] = all;
    return value;
}

QJsonObject described(QJsonObject value, std::string_view title, std::string_view help)
{
    return with(std::move(value), {{"title", textOf(title)}, {"description", textOf(help)}});
}

QJsonObject scalar()
{
    return {{"type", arrayOf({"string", "number", "boolean"})}};
}

QJsonObject matching(std::string_view pattern, std::string_view advice)
{
    return with(scalar(), {{"pattern", textOf(concat("^", pattern))}, {"patternErrorMessage", textOf(advice)}});
}

QJsonObject count()
{
    return with(
        matching(R"(\s*\+?[0-9][0-9_]*(\.00?)?\s*$)", "Write a whole number, 0 or more."),
        {{"type", arrayOf({"integer", "string"})}, {"minimum", 0}, {"maximum", std::numeric_limits<int>::max()}});
}

QJsonObject seconds()
{
    const std::string whole = concat(R"((\.00?)?\s*($|)", anySpelling(split("s sec secs second seconds", " ")), ")");
    const std::string longer =
        concat(R"((\.[0-9]+)?)", anySpelling(split("m min mins minute minutes h hr hrs hour hours", " ")));
    return with(matching(concat(R"(\s*\+?[0-9][0-9_]*()", whole, "|", longer, ")"),
                         "Write whole seconds, or a number with one unit: 180, 180s, 3m."),
                {{"type", count()["type"]}, {"minimum", 0}, {"maximum", count()["maximum"]}});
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

QJsonObject choice(const Words& words)
{
    constexpr std::size_t mostNamed = 8;
    const std::string advice = words.size() > mostNamed ? "This is not one of the known names."
                                                        : concat("Write one of: ", joined(words, ", "), ".");
    // Editors complete from an `enum`, but by itself it would refuse `Public-Repo`.
    const QJsonObject spelt{{"pattern", textOf(concat("^", anySpelling(words)))},
                            {"patternErrorMessage", textOf(advice)}};
    return {{"type", arrayOf({"string"})}, {"anyOf", QJsonArray{QJsonObject{{"enum", arrayOf(words)}}, spelt}}};
}

QJsonObject closedMapping(const QJsonObject& properties)
{
    return {{"type", arrayOf({"object"})},
            {"properties", properties},
            {"patternProperties", QJsonObject{{R"(^([xX]-|x_|\$schema$|<<$))", true}}},
            {"additionalProperties", false}};
}

std::string document(const QJsonObject& root, std::string_view title, std::string_view help)
{
    return QJsonDocument(with(described(root, title, help), {{"$schema", "http://json-schema.org/draft-07/schema#"}}))
        .toJson()
        .toStdString();
}

} // namespace jobgate::schema
