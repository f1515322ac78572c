#include "document/scalars.h"

#include "base/text.h"

#include <charconv>
#include <cmath>
#include <limits>

namespace jobgate {
namespace {

struct Quantity {
    double number = 0;
    std::string unit;
};

/// `1.000` is a thousand in much of Europe, and one everywhere else.
bool mayBeGrouped(std::string_view number)
{
    const std::size_t dot = number.find('.');
    return dot != std::string_view::npos && number.size() == dot + 4 && isNumber(number.substr(dot + 1));
}

std::optional<Quantity> parseQuantity(std::string_view text)
{
    std::string digits(trimmed(text));
    std::erase(digits, '_');
    if (digits.starts_with('+'))
        digits.erase(0, 1);
    if (digits.empty() || !isDigit(digits[0]) || mayBeGrouped(digits))
        return std::nullopt;
    Quantity quantity;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), quantity.number);
    if (error != std::errc())
        return std::nullopt;
    quantity.unit = folded(trimmed(end));
    return quantity;
}

std::optional<int> wholeCount(double number)
{
    const double nearest = std::round(number);
    const bool fits = std::abs(number - nearest) < 1e-9 && nearest <= std::numeric_limits<int>::max();
    return fits ? std::optional(static_cast<int>(nearest)) : std::nullopt;
}

} // namespace

std::optional<bool> parseFlag(std::string_view text)
{
    const std::string word = folded(trimmed(text));
    for (const auto& [on, off] : flagWords) {
        if (word == on || word == off)
            return word == on;
    }
    return std::nullopt;
}

std::optional<int> parseCount(std::string_view text)
{
    const auto quantity = parseQuantity(text);
    return quantity && quantity->unit.empty() ? wholeCount(quantity->number) : std::nullopt;
}

std::optional<int> parseSeconds(std::string_view text)
{
    const auto quantity = parseQuantity(text);
    if (!quantity)
        return std::nullopt;
    if (quantity->unit.empty() || isListed(quantity->unit, secondUnits))
        return wholeCount(quantity->number);
    if (isListed(quantity->unit, minuteUnits))
        return wholeCount(quantity->number * 60);
    if (isListed(quantity->unit, hourUnits))
        return wholeCount(quantity->number * 3600);
    return std::nullopt;
}

Finding badCount(const Document& document, std::string_view key, const Node& value, bool takesUnits)
{
    return {"bad-count", document.placeOf(value),
            concat(quote(key), " takes a whole number from 0 to ", std::numeric_limits<int>::max(), ", not ",
                   value.isScalar() ? quote(value.text()) : std::string(value.description())),
            std::string(key),
            takesUnits ? "Write whole seconds, or a number with one unit: `180`, `180s`, `3m`."
                       : "Write digits alone, with no separator or unit."};
}

std::optional<Finding> listInString(const Document& document, std::string_view key, const Node& value)
{
    const std::string_view text = trimmed(value.text());
    const bool isIpv6 = std::ranges::count(text, ':') >= 2 &&
                        text.find_first_not_of("[]:.0123456789abcdefABCDEF") == std::string_view::npos;
    if (!containsAnyOf(text, ",\n") && (isIpv6 || !text.starts_with('[') || !text.ends_with(']')))
        return std::nullopt;
    return Finding{"list-in-string", document.placeOf(value),
                   concat(quote(key), " takes a list, but this is one string that looks like a list"),
                   std::string(key)};
}

} // namespace jobgate
