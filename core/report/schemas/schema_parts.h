#pragma once

#include <QJsonArray>
#include <QJsonObject>

#include <string>
#include <string_view>
#include <vector>

// What the schemas of jobs and policies share. A value's kinds are given as a list of types, each with its own
// keywords, because editors explain a fault better that way than among alternatives.
namespace jobgate::schema {

using Words = std::vector<std::string_view>;

QString textOf(std::string_view text);
QJsonArray arrayOf(const Words& words);

/// `base` with the keywords of `more`, which win.
QJsonObject with(QJsonObject base, const QJsonObject& more);
/// Also takes values of these types, such as `null`.
QJsonObject orTypes(QJsonObject value, const Words& types);
QJsonObject described(QJsonObject value, std::string_view title, std::string_view help);

/// A single value of any type.
QJsonObject scalar();
/// A single value which, if it is text, has this pattern. `advice` is what an editor says otherwise.
QJsonObject matching(std::string_view pattern, std::string_view advice);
QJsonObject count();
QJsonObject seconds();
/// One of the words, in any spelling.
QJsonObject choice(const Words& words);
/// Patterns to be put after `^`: text that is not a list in disguise, and text that is one of the words.
inline constexpr std::string_view notAList = R"((?![\s\S]*,)(?!\s*\[.*\]\s*$))";
std::string anySpelling(const Words& words);

/// A mapping with these keys, extensions and no others.
QJsonObject closedMapping(const QJsonObject& properties);
std::string document(const QJsonObject& root, std::string_view title, std::string_view help);

} // namespace jobgate::schema
