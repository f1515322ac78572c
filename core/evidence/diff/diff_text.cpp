#include "evidence/diff/diff_text.h"

#include "base/lines.h"
#include "base/text.h"

#include <QRegularExpression>

namespace jobgate {

namespace {

class DiffWalk {
public:
    /// `rest` is what follows the line.
    DiffRow rowOf(std::string_view line, std::string_view rest)
    {
        using enum DiffRow::Kind;
        if (line.starts_with("\\ ") && m_files > 0)
            return {Remark, line, m_files};
        if (m_oldLeft > 0 || m_newLeft > 0)
            return contentOf(line);
        const DiffRow::Kind kind = kindOutsideHunk(line, rest);
        return {kind, line, m_files};
    }

private:
    enum class Stage { Prose, Header, Hunks, Binary };

    DiffRow contentOf(std::string_view line)
    {
        using enum DiffRow::Kind;
        DiffRow row{line.starts_with('+') ? Added : Context, line, m_files, m_oldNumber, m_newNumber};
        if (line.starts_with('-'))
            row.kind = Removed;
        if (row.kind != Added) {
            ++m_oldNumber;
            --m_oldLeft;
        }
        if (row.kind != Removed) {
            ++m_newNumber;
            --m_newLeft;
        }
        return row;
    }

    DiffRow::Kind kindOutsideHunk(std::string_view line, std::string_view rest)
    {
        using enum DiffRow::Kind;
        if (line.starts_with("diff --git ") ||
            (m_stage != Stage::Header && line.starts_with("--- ") &&
             takeLine(rest, LineEnds::FeedOnly).text.starts_with("+++ ") && rest.starts_with("@@ -"))) {
            ++m_files;
            m_stage = Stage::Header;
        } else if (m_files > 0 && startsHunk(line)) {
            m_stage = Stage::Hunks;
            return HunkHeader;
        } else if (m_stage == Stage::Header &&
                   (line.starts_with("GIT binary patch") || line.starts_with("Binary files "))) {
            m_stage = line.starts_with('G') ? Stage::Binary : Stage::Prose;
            return FileHeader;
        } else if (m_stage == Stage::Binary) {
            // Its data has no spaces.
            return contains(trimmed(line), " ") || trimmed(line).empty() ? Prose : Binary;
        } else if (m_stage != Stage::Header ||
                   !isListed(line.substr(0, line.find(' ')),
                             "--- +++ index old new deleted rename copy similarity dissimilarity")) {
            m_stage = Stage::Prose;
        }
        return m_stage == Stage::Header ? FileHeader : Prose;
    }

    bool startsHunk(std::string_view line)
    {
        static const QRegularExpression ranges(R"(^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@)");
        const auto match = line.starts_with("@@ -") ? ranges.match(QString::fromUtf8(line)) : QRegularExpressionMatch();
        if (!match.hasMatch())
            return false;
        const auto length = [&](int group) { return match.hasCaptured(group) ? match.captured(group).toInt() : 1; };
        m_oldNumber = match.captured(1).toUInt();
        m_newNumber = match.captured(3).toUInt();
        m_oldLeft = length(2);
        m_newLeft = length(4);
        return true;
    }

    Stage m_stage = Stage::Prose;
    std::size_t m_files = 0;
    std::size_t m_oldNumber = 0;
    std::size_t m_newNumber = 0;
    /// The lines that the `@@` header still promises.
    std::int64_t m_oldLeft = 0;
    std::int64_t m_newLeft = 0;
};

} // namespace

void forEachDiffRow(std::string_view diff, const std::function<void(const DiffRow&)>& visit)
{
    for (DiffWalk walk; !diff.empty();) {
        const std::string_view line = takeLine(diff, LineEnds::FeedOnly).text;
        visit(walk.rowOf(line, diff));
    }
}

std::optional<std::size_t> firstUncountedLine(std::string_view diff)
{
    std::optional<std::size_t> first;
    std::size_t number = 0;
    bool followsHunk = false;
    forEachDiffRow(diff, [&](const DiffRow& row) {
        ++number;
        // The next file's header, or a mail's signature.
        const bool endsFile = row.text.starts_with("---") || trimmed(row.text) == "--";
        const bool isProse = row.kind == DiffRow::Kind::Prose;
        if (!first && followsHunk && isProse && !endsFile && containsAnyOf(row.text.substr(0, 1), "+-"))
            first = number;
        if (row.kind != DiffRow::Kind::Remark && !(isProse && row.text.starts_with(' ')))
            followsHunk = row.isContent() || row.kind == DiffRow::Kind::HunkHeader;
    });
    return first;
}

DiffSides sidesOf(std::string_view diff)
{
    DiffSides sides;
    forEachDiffRow(diff, [&](const DiffRow& row) {
        const std::string_view content = row.text.substr(std::min<std::size_t>(1, row.text.size()));
        if (row.isContent() && row.kind != DiffRow::Kind::Added)
            sides.before.append(content).push_back('\n');
        if (row.isContent() && row.kind != DiffRow::Kind::Removed)
            sides.after.append(content).push_back('\n');
        // Empty lines keep the numbers of the others.
        sides.rest.append(row.isContent() || row.kind == DiffRow::Kind::Binary ? "" : row.text).push_back('\n');
    });
    return sides;
}

} // namespace jobgate
