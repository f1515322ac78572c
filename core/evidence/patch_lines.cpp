#include "base/text.h"
#include "evidence/hunk.h"
#include "evidence/parts.h"
#include "evidence/safe_text.h"

#include <ranges>
#include <span>

namespace jobgate {
namespace {

void markDifference(PatchLine& before, PatchLine& after)
{
    const std::string& a = before.text;
    const std::string& b = after.text;
    const auto inWord = [](char c) { return isAlphanumeric(c) || !isAscii(c); };
    std::size_t head = std::ranges::mismatch(a, b).in1 - a.begin();
    std::size_t tail = std::ranges::mismatch(a | std::views::reverse, b | std::views::reverse).in1 - a.rbegin();
    tail = std::min(tail, std::min(a.size(), b.size()) - head);
    while (head > 0 && inWord(a[head - 1]))
        --head;
    while (tail > 0 && inWord(a[a.size() - tail]))
        --tail;
    if (head + tail == 0)
        return;
    before.changed = Span::of(head, a.size() - tail);
    after.changed = Span::of(head, b.size() - tail);
}

/// Pairs each run of removed lines with the run of added ones after it, if they are as long.
void markDifferences(std::span<PatchLine> lines)
{
    const auto runAt = [&](std::size_t at, PatchLine::Kind kind) {
        const auto rest = lines.subspan(at);
        return static_cast<std::size_t>(
            std::ranges::find_if(rest, [&](const PatchLine& line) { return line.kind != kind; }) - rest.begin());
    };
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const std::size_t removed = runAt(at, PatchLine::Kind::Removed);
        const bool paired = removed > 0 && runAt(at + removed, PatchLine::Kind::Added) == removed;
        for (std::size_t i = 0; paired && i < removed; ++i)
            markDifference(lines[at + i], lines[at + removed + i]);
        at += removed;
    }
}

/// Cuts a diff into files and numbers its lines. It reads no names, since git has given those.
class DiffCutter {
public:
    /// `shown` is `line` masked, and `rest` is what follows it.
    void add(std::string_view line, std::string_view shown, std::string_view rest)
    {
        using enum PatchLine::Kind;
        if (line.starts_with("\\ ") && !m_files.empty()) {
            m_files.back().push_back({Note, 0, 0, displayLine(shown.substr(std::min<std::size_t>(2, shown.size())))});
        } else if (m_hunk.isOpen()) {
            addChange(line, shown);
        } else if (line.starts_with("diff --git ")) {
            m_files.emplace_back();
            m_inGitHeader = true;
        } else if (!m_inGitHeader && line.starts_with("--- ") && takeLine(rest).starts_with("+++ ") &&
                   rest.starts_with("@@ -")) {
            m_files.emplace_back();
        } else if (const auto hunk = HunkPlace::startedBy(line); hunk && !m_files.empty()) {
            m_hunk = *hunk;
            m_inGitHeader = false;
            m_files.back().push_back({Hunk, 0, 0, displayLine(shown)});
        } else if (m_inGitHeader && (line.starts_with("GIT binary patch") || line.starts_with("Binary files "))) {
            m_files.back().push_back({Note, 0, 0, "binary change"});
            m_inGitHeader = false;
        } else if (m_inGitHeader &&
                   isOneOf(line.substr(0, line.find(' ')), {"old", "new", "deleted", "rename", "copy"})) {
            m_files.back().push_back({Note, 0, 0, displayLine(shown)});
        }
    }

    std::vector<std::vector<PatchLine>> finish() { return std::move(m_files); }

private:
    void addChange(std::string_view line, std::string_view shown)
    {
        using enum PatchLine::Kind;
        PatchLine change{line.starts_with('+') ? Added : Context, 0, 0,
                         displayLine(shown.substr(shown.empty() ? 0 : 1))};
        if (line.starts_with('-'))
            change.kind = Removed;
        change.oldNumber = change.kind == Added ? 0 : static_cast<int>(m_hunk.oldNumber);
        change.newNumber = change.kind == Removed ? 0 : static_cast<int>(m_hunk.newNumber);
        m_hunk.pass(line);
        m_files.back().push_back(std::move(change));
    }

    std::vector<std::vector<PatchLine>> m_files;
    bool m_inGitHeader = false;
    HunkPlace m_hunk;
};

} // namespace

Result<std::vector<PatchFile>> readDiff(const Verification& verification)
{
    std::vector<PatchFile> files;
    if (verification.changedFiles.empty())
        return files;
    auto bytes = verification.packet.read(*verification.packet.account.subject(Part::Diff), maxDiffBytes);
    if (!bytes)
        return bytes.error();
    const std::string text = withoutByteOrderMark(std::move(*bytes));
    const std::string maskedText = maskedDiff(text, verification.scanner);
    DiffCutter cutter;
    for (std::string_view rest = text, maskedRest = maskedText; !rest.empty();) {
        const std::string_view line = takeLine(rest);
        cutter.add(line, takeLine(maskedRest), rest);
    }
    std::vector<std::vector<PatchLine>> sections = cutter.finish();
    // Lines under the wrong name would mislead a reviewer more than none.
    if (sections.size() != verification.changedFiles.size())
        return files;
    for (std::size_t i = 0; i < sections.size(); ++i) {
        markDifferences(sections[i]);
        files.push_back({verification.changedFiles[i], std::move(sections[i])});
        for (std::string* path : {&files.back().file.path, &files.back().file.oldPath})
            *path = safeText(*path, verification.scanner);
    }
    return files;
}

} // namespace jobgate
