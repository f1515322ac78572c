#include "scan/records/named_addresses.h"

#include "scan/detectors/reading.h"
#include "scan/records/fields.h"

namespace jobgate {
namespace {

constexpr std::size_t longestDisplayName = 80;
constexpr std::ptrdiff_t mostSpacesInDisplayName = 6;

/// Just inside the quote that opens the string, past any that are doubled or escaped around the name.
std::optional<std::size_t> startOfQuotedName(std::string_view text, std::size_t bracket, char mark)
{
    const std::size_t first = lineStart(text, bracket, longestDisplayName);
    for (std::size_t at = bracket; at > first; --at) {
        const char before = charAt(text, at - 2);
        if (text[at - 1] == mark && (isSpace(before) || isAmong(before, ",;|:=>([{")) && charAt(text, at) != ' ')
            return at;
    }
    return std::nullopt;
}

std::size_t startOfBareName(std::string_view text, std::size_t bracket)
{
    const std::size_t first = lineStart(text, bracket, longestDisplayName);
    std::size_t at = skipBackward(text, bracket, isBlank, 1);
    if (at > first && text[at - 1] == '"')
        at = skipBackward(text, at - 1, [](char c) { return c != '"'; }, at - 1 - first);
    while (at > first && !isAmong(text[at - 1], ",;|\t:=>[") && !hasAt(text, at - 2, "  "))
        --at;
    return skipForward(text, at, [](char c) { return c == ' ' || c == '-'; }, bracket - at);
}

/// How many addresses it takes to make a column of this field. Nothing, if no number does.
std::optional<std::size_t> leastInColumn(const RecordField& field, std::string_view written)
{
    if (field.isAuthors)
        return std::nullopt;
    // `From:`, `Cc:` and `Contact:` are the authors of patches and packages.
    const bool isNamed = field.form == RecordField::Form::Header
                             ? roleNamed(field.name) == PersonRole::Customer || field.name == "Email"
                             : holdsAddressee(field.name);
    if (isNamed)
        return 1;
    // Without a name, it may as well identify a message.
    return field.isInRecord && !written.starts_with('<') ? std::optional(leastRecords) : std::nullopt;
}

} // namespace

std::optional<NamedAddress> namedAddressAround(std::string_view text, Span address)
{
    const bool isEscaped = hasAt(text, address.end, "&gt;") && hasAt(text, address.begin - 4, "&lt;");
    if (!isEscaped && (charAt(text, address.end) != '>' || charAt(text, address.begin - 1) != '<'))
        return std::nullopt;
    const std::size_t bracket = address.begin - (isEscaped ? 4 : 1);
    const std::size_t end = address.end + (isEscaped ? 4 : 1);
    const char right = charAt(text, skipForward(text, end, [](char c) { return c == ' '; }, 1));
    if (!isSpace(right) && !isAmong(right, ",;|\"'<}]"))
        return std::nullopt;
    const auto begin = isQuoteMark(right) ? startOfQuotedName(text, bracket, right) : startOfBareName(text, bracket);
    if (!begin || std::ranges::count(between(text, *begin, bracket), ' ') > mostSpacesInDisplayName)
        return std::nullopt;
    return NamedAddress{address, Span::of(*begin, end)};
}

std::vector<PersonalValue> addressesInColumns(const Rows& rows, std::span<const NamedAddress> addresses)
{
    struct Column {
        std::size_t least;
        std::vector<Span> addresses = {};
    };
    std::map<RecordField::Column, Column> columns;
    FieldReader reader(rows);
    for (const NamedAddress& named : addresses) {
        const RecordField field = reader.fieldOf(named.whole);
        if (const auto least = leastInColumn(field, named.whole.in(rows.text())))
            columns.try_emplace(field.column(), Column{*least}).first->second.addresses.push_back(named.address);
    }
    std::vector<PersonalValue> values;
    for (const auto& [key, column] : columns) {
        if (column.addresses.size() < column.least)
            continue;
        for (const Span address : column.addresses)
            values.push_back({.detail = Detail::Email, .span = address, .labelled = true, .named = true});
    }
    return values;
}

} // namespace jobgate
