#include "scan/masking/masked_text.h"

#include "base/text.h"
#include "scan/masking/mask.h"

#include <QRegularExpression>

namespace jobgate {
namespace {

/// Takes the first line off a text, and gives it and its ending.
std::pair<std::string_view, std::string_view> takeLineAndEnding(std::string_view& text)
{
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    const std::string_view ending = text.substr(line.size(), text.substr(line.size()).starts_with("\r\n") ? 2 : 1);
    text.remove_prefix(line.size() + ending.size());
    return {line, ending};
}

/// Printable, and without the characters that Qt's text box would turn into others.
std::string speltOutForEditing(std::string_view line)
{
    QString text = QString::fromUtf8(printable(line));
    text.replace(u'\u00a0', "<U+00A0>").replace(QChar(0xfdd0), "<U+FDD0>").replace(QChar(0xfdd1), "<U+FDD1>");
    return text.toStdString();
}

} // namespace

MaskedText::MaskedText(const SourcePtr& source, const Secrets& secrets) : m_source(source), m_scanner(secrets.scanner)
{
    const std::string_view text = source->text();
    const std::vector<Span> spans = spansToMask(text, m_scanner);
    const std::string inTheOpen = masked(text, spans);
    for (const Span span : spans) {
        // Anything shorter could be an ordinary word.
        if (span.in(text).size() >= 6 && !contains(inTheOpen, span.in(text)))
            m_hidden.push_back(span.in(text));
    }
    const std::string hidden = masked(text, secrets.spansIn(source));
    for (std::string_view real = text, rest = hidden; !real.empty();) {
        const auto [line, ending] = takeLineAndEnding(real);
        const std::string shown = speltOutForEditing(takeLineAndEnding(rest).first);
        if (m_shown.empty() && !ending.empty())
            m_ending = ending;
        m_lines[shown].push_back({line, ending});
        m_shown += concat(shown, ending.empty() ? "" : "\n");
    }
}

std::string MaskedText::withOwnCharacters(std::string_view line) const
{
    static const QRegularExpression spelling("<U\\+([0-9A-F]{4,6})>");
    QString text = QString::fromUtf8(line);
    for (const QRegularExpressionMatch& match : spelling.globalMatch(QString::fromUtf8(line))) {
        const std::string spelt = match.captured().toStdString();
        const char32_t character = match.captured(1).toUInt(nullptr, 16);
        if (contains(m_shown, spelt) && !contains(m_source->text(), spelt))
            text.replace(match.captured(), QStringView(QChar::fromUcs4(character)).toString());
    }
    return text.toStdString();
}

Result<std::string> MaskedText::restored(std::string_view typed) const
{
    std::map<std::string_view, std::size_t> repeats;
    for (std::string_view rest = typed; !rest.empty();)
        ++repeats[takeLineAndEnding(rest).first];

    std::string text;
    std::map<std::string_view, std::size_t> seen;
    for (int number = 1; !typed.empty(); ++number) {
        const auto [shown, ending] = takeLineAndEnding(typed);
        const auto known = m_lines.find(shown);
        const std::string edited = known == m_lines.end() ? withOwnCharacters(shown) : "";
        Line line{edited, m_ending};
        if (known != m_lines.end()) {
            const std::vector<Line>& lines = known->second;
            line = lines[std::min(seen[shown]++, lines.size() - 1)];
            if (repeats[shown] != lines.size() &&
                std::ranges::count(lines, line.text, &Line::text) != std::ssize(lines))
                return Error{
                    concat("line ", number, " looks like another that hides a different value; replace its mask")};
        } else if (contains(shown, "•") && contains(m_shown, maskRun)) {
            return Error{
                concat("line ", number, " holds a hidden value; replace the whole mask, or leave the line as it was")};
        }
        text += line.text;
        if (!ending.empty())
            text += line.ending.empty() ? m_ending : line.ending;
    }

    const std::string hidden = masked(text, m_scanner);
    if (std::ranges::any_of(m_hidden, [&](std::string_view value) { return contains(hidden, value); }))
        return Error{std::string(unmarkedSecret)};
    return text;
}

} // namespace jobgate
