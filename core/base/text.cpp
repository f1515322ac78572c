#include "base/text.h"

#include "base/replacing.h"

#include <QByteArrayView>
#include <QList>
#include <QLocale>
#include <QString>

#include <array>

namespace jobgate {
namespace {

constexpr std::array<std::string_view, 3> pastedSpaces{"\u00A0", "\u200B", "\uFEFF"};
constexpr std::size_t longestQuote = 120;

bool isPlainAscii(char c)
{
    return c >= ' ' && c <= '~';
}

bool isInvisible(char32_t character)
{
    const QChar::Category category = QChar::category(character);
    return category == QChar::Other_Control || category == QChar::Other_Format || category == QChar::Separator_Line ||
           category == QChar::Separator_Paragraph || QChar::isNonCharacter(character);
}

std::string hexadecimal(char32_t number, int digits)
{
    return QString::number(number, 16).toUpper().rightJustified(digits, u'0').toStdString();
}

/// The bytes of the character that starts `text`, if they are well formed; else the first byte.
std::string_view firstCharacter(std::string_view text)
{
    for (std::size_t length = 1; length <= 4; ++length) {
        if (isUtf8(text.substr(0, length)))
            return text.substr(0, length);
    }
    return text.substr(0, 1);
}

std::string shownCharacter(std::string_view bytes)
{
    if (!isUtf8(bytes))
        return concat("<0x", hexadecimal(static_cast<unsigned char>(bytes[0]), 2), ">");
    // The leading space stops Qt from dropping U+FEFF as a byte order mark.
    const char32_t character = QString::fromStdString(concat(" ", bytes)).toUcs4().last();
    return isInvisible(character) ? concat("<U+", hexadecimal(character, 4), ">") : std::string(bytes);
}

/// CI runners obey `##[command]` and `##vso[command]` anywhere in a log, and `::command::` at the start of a line.
std::string withoutLogCommands(std::string text)
{
    if (contains(text, "##"))
        text = withReplacements(text, {{"##[", "##<U+005B>"}, {"##vso[", "##vso<U+005B>"}});
    const std::string_view start = contains(text, "::") ? trimmed(text) : "";
    const bool isAddress = start.find_first_not_of("0123456789abcdefABCDEF:./") == std::string_view::npos;
    if (start.starts_with("::") && !isAddress)
        text.replace(text.find(':'), 1, "<U+003A>");
    return text;
}

} // namespace

std::vector<std::string_view> split(std::string_view text, std::string_view separators)
{
    std::vector<std::string_view> parts;
    for (std::string_view piece; !(piece = takePiece(text, separators)).empty();)
        parts.push_back(piece);
    return parts;
}

std::string_view trimmed(std::string_view text)
{
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        while (!text.empty() && isSpace(text.front()))
            text.remove_prefix(1);
        while (!text.empty() && isSpace(text.back()))
            text.remove_suffix(1);
        if (text.empty() || (isAscii(text.front()) && isAscii(text.back())))
            break;
        for (const std::string_view space : pastedSpaces) {
            if (text.starts_with(space))
                text.remove_prefix(space.size());
            if (text.ends_with(space))
                text.remove_suffix(space.size());
        }
    }
    return text;
}

std::string asciiLowerCase(std::string_view text)
{
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), toLower);
    return lower;
}

std::string capitalised(std::string_view text)
{
    std::string result(text);
    if (!result.empty() && isLower(result.front()))
        result.front() = static_cast<char>(result.front() - 'a' + 'A');
    return result;
}

std::string folded(std::string_view text)
{
    if (std::ranges::all_of(text, isAscii))
        return asciiLowerCase(text);
    return QString::fromStdString(std::string(text))
        .normalized(QString::NormalizationForm_C)
        .toCaseFolded()
        .toStdString();
}

bool isUtf8(std::string_view text)
{
    return QByteArrayView(text).isValidUtf8();
}

std::string printable(std::string_view text)
{
    std::string out;
    while (!text.empty()) {
        const std::size_t plain = std::ranges::find_if_not(text, isPlainAscii) - text.begin();
        const std::string_view next = plain > 0 ? text.substr(0, plain) : firstCharacter(text);
        if (plain > 0)
            out += next;
        else
            out += shownCharacter(next);
        text.remove_prefix(next.size());
    }
    return withoutLogCommands(std::move(out));
}

std::size_t characterStart(std::string_view text, std::size_t offset)
{
    while (offset > 0 && offset < text.size() && isContinuationByte(text[offset]))
        --offset;
    return offset;
}

std::string quote(std::string_view value)
{
    const std::size_t length = characterStart(value, std::min(value.size(), longestQuote));
    std::string shown = printable(value.substr(0, length));
    std::ranges::replace(shown, '`', '\'');
    return concat("`", shown, length < value.size() ? "…`" : "`");
}

std::string countedInGroups(std::int64_t count, std::string_view one)
{
    return concat(QLocale(QLocale::English).toString(qlonglong{count}).toStdString(), " ", one, count == 1 ? "" : "s");
}

std::string counted(std::size_t count, std::string_view one, std::string_view many)
{
    if (count == 1)
        return concat("1 ", one);
    return many.empty() ? concat(count, " ", one, "s") : concat(count, " ", many);
}

} // namespace jobgate
