#include "changes/draft.h"

#include "base/well_known.h"
#include "changes/draft_files.h"
#include "git/sparse_checkout.h"
#include "scan/masking/mask.h"
#include "system/atomic_save.h"

namespace jobgate {
namespace {

bool hasChangedOnDisk(const std::filesystem::path& root, const FileChange& file)
{
    const auto bytes = readFile(root / file.path(), maxDocumentBytes);
    return bytes ? file.isNew() || *bytes != *file.bytes : !file.isNew();
}

} // namespace

std::string FileChange::bytesToSave() const
{
    return encodedLike(isNew() ? "" : std::string_view(*bytes), after->text());
}

std::vector<DiffLine> FileChange::diff(std::size_t context, const Scanner& earlier, const Scanner& later) const
{
    // The real texts are compared, so that a changed secret shows as a changed line. Masking keeps every line end.
    std::vector<DiffLine> lines = lineDiff(before->text(), after->text(), context);
    const auto maskedText = [&](const SourcePtr& source) { return masked(masked(source->text(), earlier), later); };
    const std::string maskedBefore = maskedText(before);
    const std::string maskedAfter = maskedText(after);
    const std::vector<std::string_view> oldLines = textLines(maskedBefore);
    const std::vector<std::string_view> newLines = textLines(maskedAfter);
    for (DiffLine& line : lines) {
        const auto& shown = line.kind == DiffLine::Kind::Removed ? oldLines : newLines;
        line.text = line.number <= shown.size() ? printable(shown[line.number - 1]) : "";
    }
    return lines;
}

Draft::Draft(std::filesystem::path root, std::string policyFile, std::string companyFile)
    : m_root(std::move(root)), m_policyFile(std::move(policyFile)), m_companyFile(std::move(companyFile))
{
}

const Draft::Files& Draft::files() const
{
    static const Files none;
    return m_steps.empty() ? none : m_steps.back()->files;
}

Result<std::vector<std::string>, Failure> Draft::push(const Step& step, bool guarded)
{
    DraftFiles workspace(m_root, m_policyFile, m_companyFile, files());
    Step made{step.edits};
    std::vector<std::string> notes;
    bool changesText = false;
    for (const Edit& edit : step.edits) {
        auto edited = workspace.edited(edit);
        if (!edited)
            return std::move(edited.error());
        const bool differs = (*workspace.open(edited->source->path()))->text() != edited->source->text();
        if (guarded && differs && edited->replaced != step.replaced[made.replaced.size()]) {
            const auto* card = std::get_if<CardEdit>(&edit);
            return Failure{
                concat(quote(card ? card->field->name : std::get<PolicyEdit>(edit).key), " was changed there too")};
        }
        if (differs)
            workspace.keep(edited->source);
        changesText = changesText || differs;
        made.replaced.push_back(std::move(edited->replaced));
        std::ranges::move(edited->notes, std::back_inserter(notes));
    }
    made.files = workspace.files();
    if (changesText)
        m_steps.push_back(std::make_shared<const Step>(std::move(made)));
    return notes;
}

Result<std::vector<std::string>, Failure> Draft::apply(std::vector<Edit> edits)
{
    const std::size_t steps = m_steps.size();
    auto notes = push({std::move(edits)}, false);
    if (m_steps.size() > steps)
        m_undone.clear();
    return notes;
}

void Draft::undo()
{
    if (!canUndo())
        return;
    m_undone.push_back(m_steps.back());
    m_steps.pop_back();
}

Result<Done, Failure> Draft::redo()
{
    if (!canRedo())
        return Done{};
    if (auto made = push(*m_undone.back(), true); !made)
        return Failure{"the file has changed since: " + made.error().message, std::move(made.error().findings),
                       made.error().secrets};
    m_undone.pop_back();
    return Done{};
}

void Draft::discard()
{
    m_steps.clear();
    m_undone.clear();
}

std::vector<FileChange> Draft::changes() const
{
    std::vector<FileChange> changed;
    for (const auto& [path, file] : files()) {
        if (file.before->text() != file.after->text())
            changed.push_back(file);
    }
    return changed;
}

Result<SourcePtr, Finding> Draft::open(const std::string& path) const
{
    return DraftFiles(m_root, m_policyFile, m_companyFile, files()).open(path);
}

Result<bool, Failure> Draft::refresh()
{
    std::vector<std::string> stale;
    std::string deleted;
    for (const auto& [path, file] : files()) {
        if (!hasChangedOnDisk(m_root, file))
            continue;
        stale.push_back(printable(path));
        if (std::error_code error; !std::filesystem::exists(m_root / path, error))
            deleted = stale.back();
    }
    if (stale.empty())
        return false;
    if (!deleted.empty())
        return Failure{concat(deleted, " was deleted or moved while it had unsaved edits")};
    if (auto replayed = replay(joined(stale, ", ")); !replayed)
        return std::move(replayed.error());
    return true;
}

Result<Done, Failure> Draft::replay(const std::string& changed)
{
    Draft replayed(m_root, m_policyFile, m_companyFile);
    for (const auto& step : m_steps) {
        if (auto made = replayed.push(*step, true); !made)
            return Failure{
                concat(changed, " changed on disk, and an unsaved edit conflicts with that: ", made.error().message),
                std::move(made.error().findings), made.error().secrets};
    }
    m_steps = std::move(replayed.m_steps);
    return Done{};
}

std::size_t Draft::resolve(Side side)
{
    std::size_t dropped = 0;
    const Files old = files();
    const auto isDeleted = [&](const auto& entry) {
        std::error_code error;
        return old.contains(entry.first) && !old.at(entry.first).isNew() &&
               !std::filesystem::exists(m_root / entry.first, error);
    };
    for (const auto& step : std::exchange(m_steps, {})) {
        Draft next = *this;
        if (next.push(*step, side == Side::Theirs) &&
            (side == Side::Mine || std::ranges::none_of(next.files(), isDeleted)))
            *this = std::move(next);
        else
            ++dropped;
    }
    return dropped;
}

Result<std::vector<FileChange>, Failure> Draft::save()
{
    // What a team's policy may say depends on the organisation's, so its folder is locked too.
    std::vector<std::filesystem::path> paths{m_root / (m_policyFile.empty() ? policyFileNames.front() : m_policyFile)};
    for (const auto& [path, file] : files())
        paths.push_back(m_root / path);
    const auto lock = lockForSaving(paths);
    if (!lock)
        return Failure{lock.error().message};
    auto refreshed = refresh();
    if (!refreshed)
        return std::move(refreshed.error());
    if (auto fits = *refreshed ? Done{} : replay("another file"); !fits)
        return std::move(fits.error());
    std::vector<FileChange> changed = changes();
    std::vector<FileToSave> saves;
    saves.reserve(changed.size());
    for (const FileChange& file : changed)
        saves.push_back({m_root / file.path(), file.path(), file.bytesToSave()});
    if (const auto saved = saveAtomically(saves); !saved)
        return Failure{saved.error().message};
    discard();
    return changed;
}

} // namespace jobgate
