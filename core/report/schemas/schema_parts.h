#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>
#include <vector>

// What the schemas of jobs and policies share. A value's kinds are given as a list of types, each with its own
// keywords, because editors explain a fault better that way than among alternatives.
namespace jobgate::schema {

using Json = nlohmann::json;
using Words = std::vector<std::string_view>;

Json arrayOf(const Words& words);

/// `base` with the keywords of `more`, which win.
Json with(Json base, const Json& more);
/// Also takes values of these types, such as `null`.
Json orTypes(Json value, const Words& types);
Json described(Json value, std::string_view title, std::string_view help);

/// A single value of any type.
Json scalar();
/// A single value which, if it is text, has this pattern. `advice` is what an editor says otherwise.
Json matching(std::string_view pattern, std::string_view advice);
Json flag();
Json count();
Json seconds();
/// One of the words, in any spelling.
Json choice(const Words& words);
/// Patterns to be put after `^`: text that is not a list in disguise, and text that is one of the words.
inline constexpr std::string_view notAList = R"((?![\s\S]*,)(?!\s*\[.*\]\s*$))";
std::string anySpelling(const Words& words);

/// A list of `item`, or a `lone` value that stands for a list of one.
Json listOf(const Json& item, const Json& lone);
Json hasKeys(const Words& names);
/// A mapping with these keys, extensions and no others.
Json closedMapping(const Json& properties);
std::string document(const Json& root, std::string_view title, std::string_view help);

} // namespace jobgate::schema
