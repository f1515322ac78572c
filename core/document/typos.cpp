#include "document/typos.h"

#include "base/text.h"

#include <QList>
#include <QString>

namespace jobgate {
namespace {

bool isCurlyQuote(char32_t character)
{
    const QChar::Category category = QChar::category(character);
    return category == QChar::Punctuation_InitialQuote || category == QChar::Punctuation_FinalQuote ||
           character == U'„' || character == U'‚';
}

/// The two joiners are part of the spelling of Persian and Indic words, and of emoji.
bool isUnseen(char32_t character)
{
    return QChar::category(character) == QChar::Other_Format && character != U'\u200C' && character != U'\u200D';
}

/// Completes "has "; empty for a character that may stand there.
std::string_view whatIsPasted(char32_t character, bool isFirst, bool isLast, bool inName)
{
    if (character < 0x80)
        return {};
    if (isCurlyQuote(character) && (isFirst || inName))
        return "a curly quote";
    if (isUnseen(character))
        return "an invisible character";
    // The names of macOS's screenshots have a narrow space in the middle.
    if (QChar::isSpace(character) && (character == U'\u00A0' || isFirst || isLast || inName))
        return "a no-break or other special space";
    return inName && (QChar::isPunct(character) || QChar::isSymbol(character)) ? "a typographic dash or sign" : "";
}

/// Empty if the scalar is between quotes or a block, which says that it is meant as it stands.
std::string_view unquotedText(const TypedValue& value)
{
    const std::string_view written = value.place.span.in(value.place.source->text());
    const bool isMarked =
        written.ends_with('"') || written.ends_with('\'') || containsAnyOf(written.substr(0, 1), ">|");
    return isMarked ? std::string_view() : trimmed(written);
}

Finding runTogether(const TypedValue& entry, std::string_view cause)
{
    return {"list-in-string", entry.place, concat("This entry of ", quote(entry.key), " ", cause),
            std::string(entry.key),
            "Start each entry with `- `, in line with the others, and a comment with ` #`. Put quotes around an entry "
            "that is meant as it stands."};
}

std::optional<Finding> joinedLines(const TypedValue& entry)
{
    // People and programs wrap a long entry, but not this early.
    constexpr std::size_t earliestWrap = 70;
    const std::size_t end = unquotedText(entry).find_first_of("\r\n");
    if (end == std::string_view::npos ||
        (entry.place.position().column + end >= earliestWrap && !contains(entry.text, " - ")))
        return std::nullopt;
    return runTogether(entry, "runs over several lines, which YAML joins into one");
}

std::optional<Finding> strayPunctuation(const TypedValue& entry)
{
    const std::string_view text = unquotedText(entry);
    if (text.starts_with('-') || text.starts_with("•") || text.starts_with("–") || text.starts_with("—"))
        return runTogether(entry, "starts with a dash or a bullet that YAML takes for part of it");
    if (text.ends_with(',') || text.ends_with(';'))
        return runTogether(entry, "ends with a comma or a semicolon that YAML takes for part of it");
    if (text.size() > 1 && text.back() == '.' && isAlphanumeric(text[text.size() - 2]))
        return runTogether(entry, "ends with a full stop");
    return std::nullopt;
}

/// `C# build` is no comment.
bool hasRemark(std::string_view text)
{
    const std::size_t hash = text.find("# ");
    return contains(text, " // ") || (hash != std::string_view::npos && hash > 1 && isAlphanumeric(text[hash - 2]));
}

} // namespace

std::optional<Finding> pastedMark(const TypedValue& value, bool inName)
{
    if (std::ranges::all_of(value.text, isAscii))
        return std::nullopt;
    const QList<uint> characters = QString::fromUtf8(trimmed(value.text)).toUcs4();
    for (qsizetype i = 0; i < characters.size(); ++i) {
        const std::string_view what = whatIsPasted(characters[i], i == 0, i + 1 == characters.size(), inName);
        if (what.empty())
            continue;
        return Finding{"wrong-type", value.place,
                       concat(quote(value.key), " has ", what,
                              QString::asprintf(" (U+%04X)", characters[i]).toStdString(), " here"),
                       std::string(value.key),
                       "Type the value again in a plain text editor, with straight quotes and plain spaces."};
    }
    return std::nullopt;
}

std::optional<Finding> brokenList(const TypedValue& entry)
{
    auto finding = joinedLines(entry);
    return finding ? finding : strayPunctuation(entry);
}

std::optional<Finding> typoInBan(const TypedValue& entry, bool isPath,
                                 const std::function<std::string(std::string_view)>& normal)
{
    if (auto finding = pastedMark(entry, !isPath))
        return finding;
    if (auto finding = joinedLines(entry))
        return finding;
    const std::string_view text = unquotedText(entry);
    if (contains(text, "; ") || contains(text, "，") || contains(text, "、"))
        return runTogether(entry, "looks like several");
    if (hasRemark(text))
        return runTogether(entry, "runs into what looks like a comment");
    auto finding = strayPunctuation(entry);
    std::string_view bare = text.substr(0, text.find_last_not_of(",;.") + 1);
    bare.remove_prefix(std::min(bare.find_first_not_of('-'), bare.size()));
    return finding && (bare == text || normal(bare) != normal(text)) ? finding : std::nullopt;
}

} // namespace jobgate
