#include "document/edit/value.h"

#include "base/text.h"

namespace jobgate {

Value Value::ofTexts(const std::vector<std::string>& texts)
{
    Value list{Kind::List};
    std::ranges::transform(texts, std::back_inserter(list.items), ofText);
    return list;
}

Value Value::ofMap(std::vector<std::pair<std::string, Value>> members)
{
    Value map{Kind::Map};
    for (auto& [key, value] : members)
        map.member(key) = std::move(value);
    return map;
}

Value Value::of(const Node& node)
{
    if (node.isNull() || node.isScalar())
        return node.isNull() ? Value() : ofText(node.text());
    Value value{node.isList() ? Kind::List : Kind::Map};
    if (node.isList())
        std::ranges::transform(node.items(), std::back_inserter(value.items), of);
    for (const Member& member : node.members()) {
        value.keys.emplace_back(member.key.text());
        value.items.push_back(of(member.value));
    }
    return value;
}

Value& Value::member(std::string_view key)
{
    if (!isMap())
        *this = {Kind::Map};
    if (const auto found = std::ranges::find(keys, key); found != keys.end())
        return items[found - keys.begin()];
    keys.emplace_back(key);
    return items.emplace_back();
}

std::string Value::signature() const
{
    if (isNull() || isScalar())
        return isNull() ? "~" : concat(text.size(), ":", text);
    std::vector<std::string> parts;
    parts.reserve(items.size());
    for (std::size_t i = 0; i < items.size(); ++i)
        parts.push_back((isMap() ? ofText(keys[i]).signature() : "") + items[i].signature());
    if (isMap())
        std::ranges::sort(parts);
    return concat(isMap() ? "{" : "[", joined(parts, ""), "]");
}

} // namespace jobgate
