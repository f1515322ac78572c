#include "scan/records.h"

#include "scan/assignments.h"
#include "scan/reading.h"

#include <array>
#include <numeric>
#include <span>

namespace jobgate {
namespace {

constexpr std::size_t longestRow = 4096;
constexpr std::size_t leastRecords = 5;
/// Enough where headings name the details, and they leave no doubt.
constexpr std::size_t leastLabelledRecords = 3;

/// Whether a value stands alone in a cell, a string or an element, rather than in a sentence or as `Name <address>`.
bool fillsCell(std::string_view text, Span span)
{
    const std::size_t before = skipBackward(text, span.begin, isBlank, 2);
    const std::size_t after = skipForward(text, span.end, isBlank, 2);
    const char left = charAt(text, before - 1);
    const char right = charAt(text, after);
    const bool opens =
        isAmong(left, ",;|\"'>:=-\r\n") || span.begin - before == 2 || charAt(text, before) == '\t' || !isAscii(left);
    const bool closes =
        isAmong(right, ",;|\"'<}\r\n") || after - span.end == 2 || charAt(text, span.end) == '\t' || !isAscii(right);
    // With single spaces between cells, a number after it sets it apart from a sentence.
    const bool precedesNumber = span.begin > before && after > span.end && (isDigit(right) || right == '+');
    return ((opens && closes) || precedesNumber) && !hasAt(text, span.begin - 7, "mailto:");
}

/// Cells without their padding and quotes. A space as the delimiter stands for two or more.
std::vector<Span> cellsOf(std::string_view text, std::size_t begin, std::size_t end, char delimiter)
{
    const auto isPadding = [&](char c) { return c == ' ' || (c == '\t' && delimiter != c) || c == '('; };
    const std::string_view line = text.substr(0, end);
    const std::string separator(delimiter == ' ' ? 2 : 1, delimiter);
    std::vector<Span> cells;
    for (std::size_t at = begin; at < end;) {
        at = skipForward(line, at, isPadding);
        const Span quoted = isQuoteMark(charAt(line, at)) ? literalAt(line, at).value : Span::of(at, at);
        const std::size_t stop = std::min(line.find(separator, quoted.end), end);
        cells.push_back(quoted.begin > at ? quoted : Span::of(at, skipBackward(line, stop, isBlank, stop - at)));
        at = stop + 1;
    }
    return cells;
}

/// Names have no shape to be found by, so a hit covers whole rows, or whole objects where a record is one.
Span rowsAround(std::string_view text, Span values)
{
    constexpr std::size_t reach = 400;
    const auto isInside = [](char c) { return c != '{' && c != '}'; };
    const std::size_t open = skipBackward(text, values.begin, isInside, reach);
    const std::size_t close = skipForward(text, values.end, isInside, reach);
    if (charAt(text, open - 1) == '{' && charAt(text, close) == '}')
        return Span::of(skipForward(text, open, isSpace), close);
    return Span::of(lineStart(text, values.begin, longestRow), lineEnd(text, values.end, longestRow));
}

std::uint64_t quickDigestOf(std::string_view value)
{
    std::uint64_t digest = 0xCBF29CE484222325;
    for (const char c : value)
        digest = (digest ^ static_cast<unsigned char>(c)) * 0x100000001B3;
    return digest ^ (digest >> 29);
}

/// The details that lie close enough together to be one table.
class Cluster {
public:
    Cluster(std::string_view text, std::span<const PersonalValue> values) : m_text(text), m_values(values)
    {
        for (const PersonalValue& value : values) {
            auto& digests = m_digests.at(static_cast<std::size_t>(value.detail));
            digests.push_back(quickDigestOf(value.span.in(text)));
        }
        for (std::size_t i = 0; i < static_cast<std::size_t>(Detail::Reserved); ++i) {
            std::ranges::sort(m_digests[i]);
            m_digests[i].erase(std::ranges::unique(m_digests[i]).begin(), m_digests[i].end());
        }
    }

    /// Empty if the details are no export.
    std::string_view label() const
    {
        using enum Detail;
        if (isRepeated(Card) && count(Card) * 2 > count(FalseCard) * 3)
            return "list of card numbers";
        if (isRepeated(BankAccount))
            return "list of bank accounts";
        if (isRepeated(NationalId))
            return "list of identity numbers";
        if (isRepeated(Password) && count(Password) > count(Reserved))
            return "list of passwords";
        const auto isReal = [&](Detail detail) {
            return count(detail) >= leastLabelledRecords && count(detail) > count(Reserved);
        };
        const auto kinds = std::ranges::count_if(std::array{Phone, BirthDate, Address}, isReal);
        if (kinds > 0 ? isRepeated(Email) : count(Email) >= leastRecords && hasEmailColumn() && !isCredits())
            return "list of people with email addresses";
        const bool isLong = std::max({count(Phone), count(BirthDate), count(Address)}) >= leastRecords;
        return kinds > 0 && (isLong || kinds > 1) && namesPeople() ? "list of people with personal details" : "";
    }

    std::uint64_t digest() const
    {
        std::uint64_t sum = 0;
        for (const auto& digests : m_digests)
            sum = std::accumulate(digests.begin(), digests.end(), sum);
        return sum;
    }

private:
    std::size_t count(Detail detail) const { return m_digests.at(static_cast<std::size_t>(detail)).size(); }

    bool isRepeated(Detail detail) const
    {
        const auto isLabelled = [&](const PersonalValue& value) { return value.detail == detail && value.labelled; };
        return count(detail) >= (std::ranges::any_of(m_values, isLabelled) ? leastLabelledRecords : leastRecords);
    }

    /// Whether addresses have a heading or come at even steps, rather than being strewn about.
    bool hasEmailColumn() const
    {
        std::size_t labelled = 0;
        std::size_t streak = 0;
        std::size_t previousEnd = 0;
        std::ptrdiff_t previousGap = 0;
        for (const PersonalValue& value : m_values) {
            if (value.detail != Detail::Email)
                continue;
            const auto gap = streak == 0 ? 0 : std::ranges::count(between(m_text, previousEnd, value.span.begin), '\n');
            streak = streak < 2 || gap == previousGap || std::max(gap, previousGap) <= 1 ? streak + 1 : 2;
            previousGap = gap;
            previousEnd = value.span.end;
            labelled += value.labelled ? 1 : 0;
            if (std::max(streak, labelled) >= leastRecords)
                return true;
        }
        return false;
    }

    /// The first record and what introduces it, in lower case.
    std::string opening() const
    {
        const std::size_t first = m_values.front().span.begin;
        return asciiLowerCase(between(m_text, first - std::min<std::size_t>(first, 400), lineEnd(m_text, first, 200)));
    }

    bool isCredits() const
    {
        const std::string words = opening();
        return !containsAnyPart(words, {"customer", "subscriber", "patient"}) &&
               containsAnyPart(words, {"author", "contribut", "maintain", "copyright", "committer", "reviewer", "thank",
                                       "credits", "translat", "developer", "codeowner", "signed-off", "acknowledg"});
    }

    bool namesPeople() const
    {
        const std::size_t first = m_values.front().span.begin;
        const auto isFullName = [](std::string_view cell) {
            const auto words = split(cell, " ");
            return words.size() == 2 && std::ranges::all_of(words, [](std::string_view word) {
                       return !isLower(word[0]) && std::ranges::any_of(word, isLower) &&
                              std::ranges::none_of(word, isDigit);
                   });
        };
        const std::string_view row = between(m_text, lineStart(m_text, first, 200), lineEnd(m_text, first, 200));
        return containsAnyPart(opening(), {"name", "customer", "patient"}) ||
               std::ranges::any_of(split(row, ",;|\t\"'"), isFullName);
    }

    std::string_view m_text;
    std::span<const PersonalValue> m_values;
    std::array<std::vector<std::uint64_t>, static_cast<std::size_t>(Detail::FalseCard) + 1> m_digests;
};

} // namespace

void RecordFinder::addEmail(const PersonalValue& email)
{
    if (fillsCell(m_text, email.span))
        m_values.push_back(email);
}

void RecordFinder::readDigits(std::span<const std::uint32_t> stretches)
{
    std::size_t at = 0;
    for (const std::size_t start : stretches) {
        for (at = std::max(at, start); at < std::min(start + 16, m_text.size()); ++at) {
            if (!isDigit(m_text[at]))
                continue;
            const Span digits = digitsAround(m_text, at);
            at = digits.end;
            const auto value = digits.end - digits.begin >= 9 ? numberAt(m_text, digits) : std::nullopt;
            if (value && (value->detail != Detail::Phone || fillsCell(m_text, value->span)))
                m_values.push_back(*value);
        }
    }
}

std::size_t RecordFinder::readHeading(std::size_t at)
{
    // The cue for a common word takes in the signs after it.
    at = skipBackward(m_text, at, [](char c) { return !isLetter(c); });
    const Span name =
        Span::of(skipBackward(m_text, at, isWordCharacter, 40), skipForward(m_text, at, isWordCharacter, 40));
    const auto assignment = assignmentTo(m_text, name);
    if (assignment && assignment->binding == Binding::Firm) {
        const auto inValue = [](char c) { return !isAmong(c, ",;<}\r\n"); };
        const std::size_t begin = assignment->value.begin;
        const Span span =
            assignment->quoted ? assignment->value : Span::of(begin, skipForward(m_text, begin, inValue, 121));
        const auto detail = detailNamed(name.in(m_text));
        // A password with a key of its own is a secret, and found as one.
        if (const auto value =
                detail && detail != Detail::Password ? labelledValue(m_text, span, *detail) : std::nullopt)
            m_values.push_back(*value);
    } else if (at > m_headersDone) {
        m_headersDone = lineEnd(m_text, at, longestRow);
        return std::max<std::size_t>(name.end, readTable(lineStart(m_text, at, longestRow), m_headersDone));
    }
    return name.end;
}

std::size_t RecordFinder::readTable(std::size_t headerBegin, std::size_t headerEnd)
{
    // In SQL, the headings are between brackets, and each row may repeat them.
    const auto pastSql = [&](std::size_t begin, std::size_t end, std::string_view mark) {
        const bool isSql = hasAt(m_text, begin, "insert ") || hasAt(m_text, begin, "copy ");
        const std::size_t found = isSql ? asciiLowerCase(between(m_text, begin, end)).find(mark) : noLimit;
        return found == noLimit ? begin : begin + found + mark.size();
    };
    const std::size_t first = pastSql(headerBegin, headerEnd, "(");
    const std::string_view header = between(m_text, first, headerEnd);
    const char delimiter =
        std::ranges::max({',', ';', '\t', '|'}, {}, [&](char c) { return std::ranges::count(header, c); });
    const bool isDelimited = isAmong(delimiter, header);
    const std::size_t last = first > headerBegin ? first + std::min(header.find(')'), header.size()) : headerEnd;
    std::vector<std::optional<Detail>> columns;
    for (const Span cell : cellsOf(m_text, first, last, isDelimited ? delimiter : ' '))
        columns.push_back(detailNamed(cell.in(m_text)));
    if (columns.size() < 2 || std::ranges::none_of(columns, &std::optional<Detail>::has_value))
        return 0;

    const char rowDelimiter = hasAt(m_text, headerBegin, "copy ") ? '\t' : delimiter;
    std::size_t done = 0;
    // A few lines without details may be rules or sparse rows; more, and the table is over.
    int misses = 0;
    for (std::size_t begin = headerBegin; begin < m_text.size() && misses < 6;) {
        const std::size_t end = lineEnd(m_text, begin, longestRow);
        const auto cells = cellsOf(m_text, pastSql(begin, end, " values"), end, isDelimited ? rowDelimiter : ' ');
        ++misses;
        for (std::size_t i = 0; i < std::min(cells.size(), columns.size()); ++i) {
            if (const auto value = columns[i] ? labelledValue(m_text, cells[i], *columns[i]) : std::nullopt) {
                m_values.push_back(*value);
                misses = 0;
                done = end;
            }
        }
        begin = skipForward(m_text, end, isLineEnd);
    }
    return done;
}

void RecordFinder::report(Search& search)
{
    // A value found both by its shape and by its heading counts once, as labelled.
    std::ranges::sort(m_values, {},
                      [](const PersonalValue& value) { return std::pair(value.span.begin, !value.labelled); });
    const auto repeats =
        std::ranges::unique(m_values, [](const auto& a, const auto& b) { return a.span.overlaps(b.span); });
    m_values.erase(repeats.begin(), repeats.end());

    const auto areApart = [](const PersonalValue& a, const PersonalValue& b) {
        return b.span.begin - a.span.begin > (b.labelled ? 8 * longestRow : longestRow / 2);
    };
    for (auto first = m_values.begin(); first != m_values.end();) {
        const auto gap = std::adjacent_find(first, m_values.end(), areApart);
        const std::span<const PersonalValue> values(first, gap == m_values.end() ? gap : gap + 1);
        first += std::ssize(values);
        if (values.size() < leastLabelledRecords)
            continue;
        const Cluster cluster(m_text, values);
        if (const std::string_view label = cluster.label(); !label.empty()) {

            const Span span = rowsAround(m_text, Span::of(values.front().span.begin, values.back().span.end));
            search.hits.push_back(
                {.span = span, .label = label, .rule = "customer-records", .digest = cluster.digest()});
        }
    }
}

} // namespace jobgate
