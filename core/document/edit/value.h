#pragma once

#include "document/node.h"

#include <string>
#include <vector>

namespace jobgate {

/// A value to be written into a document. Unlike a Node, it owns its parts.
struct Value {
    /// A literal is a count, a flag or a date: it goes without quotes where the format has such a type.
    enum class Kind { Null, Text, Literal, List, Map };

    Kind kind = Kind::Null;
    std::string text = {};
    /// A list's items, or a mapping's values.
    std::vector<Value> items = {};
    /// A mapping's keys, one for each of `items`.
    std::vector<std::string> keys = {};

    static Value ofText(std::string_view text) { return {Kind::Text, std::string(text)}; }
    static Value ofLiteral(std::string_view text) { return {Kind::Literal, std::string(text)}; }
    static Value ofList(std::vector<Value> items) { return {Kind::List, {}, std::move(items)}; }
    static Value ofTexts(const std::vector<std::string>& texts);
    static Value ofMap(std::vector<std::pair<std::string, Value>> members);
    static Value of(const Node& node);

    bool isNull() const { return kind == Kind::Null; }
    bool isList() const { return kind == Kind::List; }
    bool isMap() const { return kind == Kind::Map; }
    bool isScalar() const { return kind == Kind::Text || kind == Kind::Literal; }
    /// The value under exactly this key. If there is none, one is added, and this becomes a mapping.
    Value& member(std::string_view key);

    /// Equal for two values that read the same: the order of keys and the kind of a scalar do not count.
    std::string signature() const;
};

} // namespace jobgate
