#include "document/slips.h"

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

std::optional<Finding> findPasted(const Document& document, std::string_view key, const Node& value, bool inName)
{
    if (std::ranges::all_of(value.text(), isAscii))
        return std::nullopt;
    const QList<uint> characters = QString::fromUtf8(trimmed(value.text())).toUcs4();
    for (qsizetype i = 0; i < characters.size(); ++i) {
        const std::string_view what = whatIsPasted(characters[i], i == 0, i + 1 == characters.size(), inName);
        if (what.empty())
            continue;
        return Finding{
            "wrong-type", document.placeOf(value),
            concat(quote(key), " has ", what, QString::asprintf(" (U+%04X)", characters[i]).toStdString(), " here"),
            std::string(key), "Type the value again in a plain text editor, with straight quotes and plain spaces."};
    }
    return std::nullopt;
}

/// Empty if the scalar is between quotes, which say that it is meant as it stands.
std::string_view unquotedText(const Document& document, const Node& value)
{
    const std::string_view written = value.span().in(document.source()->text());
    return written.ends_with('"') || written.ends_with('\'') ? std::string_view() : trimmed(written);
}

Finding runTogether(const Document& document, std::string_view key, const Node& entry, std::string_view cause)
{
    return {"list-in-string", document.placeOf(entry), concat("This entry of ", quote(key), " ", cause),
            std::string(key),
            "Start each entry with `- `, in line with the others, and a comment with ` #`. Put quotes around an entry "
            "that is meant as it stands."};
}

} // namespace

std::optional<Finding> pastedMark(const Document& document, std::string_view key, const Node& value)
{
    return findPasted(document, key, value, false);
}

std::optional<Finding> pastedMarkInName(const Document& document, std::string_view key, const Node& value)
{
    return findPasted(document, key, value, true);
}

std::optional<Finding> brokenList(const Document& document, std::string_view key, const Node& entry)
{
    const std::string_view text = unquotedText(document, entry);
    if (text.empty() || text.front() == '>' || text.front() == '|')
        return std::nullopt;
    if (contains(text, "\n") || contains(text, "\r"))
        return runTogether(document, key, entry, "runs over several lines, which YAML joins into one");
    if (text.front() == '-' || text.starts_with("•") || text.starts_with("–") || text.starts_with("—"))
        return runTogether(document, key, entry, "starts with a dash or a bullet that YAML takes for part of it");
    if (text.back() == ',' || text.back() == ';')
        return runTogether(document, key, entry, "ends with a comma or a semicolon that YAML takes for part of it");
    return std::nullopt;
}

std::optional<Finding> slipInBan(const Document& document, std::string_view key, const Node& entry, bool isPath)
{
    if (auto finding = findPasted(document, key, entry, !isPath))
        return finding;
    const std::string_view text = unquotedText(document, entry);
    // `--password` names a credential as well as `password` does.
    if (auto finding = text.starts_with("--") ? std::nullopt : brokenList(document, key, entry))
        return finding;
    if (contains(text, "; ") || contains(text, "，") || contains(text, "、"))
        return runTogether(document, key, entry, "looks like several");
    if (contains(text, "# ") || contains(text, " // "))
        return runTogether(document, key, entry, "runs into what looks like a comment");
    if (text.size() > 1 && text.back() == '.' && isAlphanumeric(text[text.size() - 2]))
        return runTogether(document, key, entry, "ends with a full stop");
    return std::nullopt;
}

} // namespace jobgate
