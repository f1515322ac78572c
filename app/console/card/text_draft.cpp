#include "console/card/text_draft.h"

#include "base/paths.h"
#include "base/well_known.h"
#include "console/details.h"
#include "console/support/qt_text.h"
#include "document/edit/editor.h"
#include "policy/policy_tree.h"
#include "report/finding_text.h"
#include "system/atomic_save.h"
#include "workspace/policies/policy_files.h"

namespace jobgate::console {
namespace {

/// A text box lays out all of its text.
constexpr std::size_t longestTextEdited = std::size_t{256} << 10;
constexpr std::size_t mostFaultsListed = 20;

struct TextJudgement {
    std::string outcome = {};
    Findings findings = {};
};

TextJudgement judgePolicyText(CheckRequest request, const std::string& path, const std::string& text)
{
    request.policyTexts = {{path, text}};
    const auto policies = readPolicies(request);
    return policies ? TextJudgement{"The policy is valid"} : TextJudgement{"", policies.error().findings};
}

TextJudgement judgeJobText(const Snapshot& snapshot, const std::string& path, const std::string& text,
                           const Progress& progress)
{
    if (!snapshot.jobAt(path))
        return {};
    const auto job = checkText(snapshot.report, path, text, {}, progress);
    if (!job)
        return {"", job.error().findings};
    const bool passes = job->status == Status::Ready || job->status == Status::Local;
    return {passes ? concat("The job would be ", nameOf(job->status)) : "", job->findings};
}

} // namespace

TextDraft::TextDraft(QObject* parent) : QObject(parent)
{
    connect(this, &TextDraft::edited, this, &TextDraft::judge);
    connect(this, &TextDraft::edited, this, &TextDraft::costChanged);
}

bool TextDraft::takes(const Place& place)
{
    return place && fileName(place.path()) != companyCopyName && hasDocumentExtension(place.path()) &&
           !isOutsideRoot(place.path()) && !isWithin(place.path(), evidenceFolder) &&
           place.source->text().size() <= longestTextEdited;
}

QString TextDraft::path() const
{
    return shown(m_path);
}

bool TextDraft::isDirty() const
{
    return m_original && m_text.toStdString() != m_original->shown();
}

QString TextDraft::cost() const
{
    const Result<std::string> text = isDirty() ? m_original->restored(m_text.toStdString()) : Error();
    return text && changesTheWork({m_path, m_bytes, encodedLike(m_bytes, *text)})
               ? m_changer->costOfChanging({pathAmong(m_workspace->name().toStdString(), m_path)})
               : QString();
}

int TextDraft::open(Workspace* workspace, CardChanger* changer, const PlaceHandle& place)
{
    const auto& [target, secrets] = place;
    if (!takes(target))
        return 0;
    // The places of the secrets hold only for the text that was checked.
    const auto bytes = readFile(toPath(workspace->root()) / target.path(), maxDocumentBytes);
    if (const auto source = decodeSource(target.path(), bytes); !source || (*source)->text() != target.source->text())
        return 0;
    m_changer = changer;
    connect(changer, &CardChanger::activityChanged, this, &TextDraft::costChanged);
    m_workspace = workspace;
    m_path = target.path();
    m_bytes = *bytes;
    m_original.emplace(target.source, secrets);
    m_text = toQt(m_original->shown());
    emit edited();
    return target.position().line;
}

bool TextDraft::save(bool replaces)
{
    const Result<ChangedCard> written = write(replaces);
    m_problem = written ? QString() : asSentence(written.error().message);
    emit judged();
    if (!written)
        return false;
    m_workspace->followChanges();
    m_changer->record("Saved " + quote(m_path), *m_workspace,
                      isPolicyFileName(fileName(m_path)) ? CardChanges() : CardChanges{*written});
    return true;
}

void TextDraft::judge()
{
    if (!m_original)
        return;
    m_work.cancel();
    const Result<std::string> text = m_original->restored(m_text.toStdString());
    m_problem = text ? QString() : asSentence(text.error().message);
    // An edit takes the warning off the screen, and with it the permission to replace the file.
    m_hasConflict = false;
    emit judged();
    if (!text)
        return;
    m_work.start(
        [snapshot = m_workspace->snapshot(), folder = toPath(m_workspace->folder()), path = m_path,
         text = *text](Progress& progress) {
            return isPolicyFileName(fileName(path)) ? judgePolicyText(requestForFolder(folder), path, text)
                                                    : judgeJobText(*snapshot, path, text, progress);
        },
        [this](const TextJudgement& judgement) {
            m_outcome = toQt(judgement.outcome);
            m_faults.clear();
            for (const Finding& finding : judgement.findings) {
                const bool isHere = finding.place && finding.place.path() == m_path;
                if (std::cmp_less(m_faults.size(), mostFaultsListed))
                    m_faults << FaultInfo{.tone = toneOf(finding),
                                          .message = toQt(messageWithHelp(finding)),
                                          .line = isHere ? finding.place.position().line : 0};
            }
            emit judged();
        });
}

Result<ChangedCard> TextDraft::write(bool replaces)
{
    const Result<std::string> text = m_original ? m_original->restored(m_text.toStdString()) : Error{"no file is open"};
    if (!text)
        return text.error();
    const std::filesystem::path file = toPath(m_workspace->root()) / m_path;
    SaveLock lock;
    if (auto locked = lock.acquire({file}); !locked)
        return locked.error();
    const auto onDisk = readFile(file, maxDocumentBytes);
    if (!replaces && (!onDisk || *onDisk != m_bytes)) {
        m_hasConflict = true;
        return Error{"the file has changed on disk meanwhile, so nothing was saved"};
    }
    const std::string bytes = encodedLike(m_bytes, *text);
    if (const auto saved = saveAtomically({{file, m_path, bytes}}); !saved)
        return saved.error();
    return ChangedCard{m_path, onDisk ? std::optional(*onDisk) : std::nullopt, bytes};
}

} // namespace jobgate::console
