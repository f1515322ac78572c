#include "evidence/packet_draft.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/folder_listing.h"
#include "base/paths.h"
#include "base/staged_folder.h"
#include "card/card.h"
#include "evidence/packet_folder.h"
#include "evidence/residue_check.h"
#include "evidence/safe_text.h"
#include "evidence/statement.h"
#include "gates/gate_answer.h"
#include "scan/mask.h"

namespace jobgate {
namespace {

/// The extension says how the file is parsed.
std::string copyName(std::string_view stem, const Source& source)
{
    return concat(stem, extensionOf(source.path()) == "json" ? ".json" : ".yaml");
}

} // namespace

PacketDraft::PacketDraft(const Verdict& job)
    : m_job(job),
      m_account{
          .jobId = job.id, .venue = routedVenue(job), .recorded = timestampNow(), .asOf = isoDate(job.policy->asOf())}
{
    add({.name = copyName("card", *job.source), .part = Part::Card, .origin = job.path}, job.source->text());
    if (const SourcePtr& plan = job.card->planSource())
        add({.name = copyName("plan", *plan), .part = Part::Plan, .origin = job.planPath}, plan->text());
    add({.name = "route.json", .part = Part::Route}, routeJson(job));
    std::size_t teams = 0;
    for (const LayerPtr& layer : job.policy->layers()) {
        // It is not this repository's to publish.
        if (layer->level == Layer::Level::Outer)
            continue;
        const bool isTeam = layer->level == Layer::Level::Team;
        const std::string_view stem = layer->level == Layer::Level::BuiltIn ? "policy-built-in" : "policy";
        add({.name = copyName(isTeam ? concat("policy-team-", ++teams) : stem, *layer->source),
             .part = Part::Policy,
             .origin = layer->source->path(),
             .folder = isTeam ? layer->folder : ""},
            layer->source->text());
    }
}

bool PacketDraft::add(Subject subject, std::string bytes)
{
    const Scanner& scanner = scannerFor(subject.part, *m_job.policy);
    const std::string text = plainOutput(withoutByteOrderMark(bytes));
    subject.residue = residueAmong(scanner.scanText(text), *m_job.policy, m_job.path);
    const bool hasResidue = !subject.residue.empty();
    if (hasResidue) {
        subject.originalSha256 = sha256Of(bytes);
        bytes = subject.part == Part::Diff ? maskedDiff(text, scanner) : masked(text, scanner);
    }
    subject.sha256 = sha256Of(bytes);
    m_account.subjects.push_back(std::move(subject));
    m_contents.push_back(std::move(bytes));
    return hasResidue;
}

Result<Done> PacketDraft::writeInto(const std::filesystem::path& folder) const
{
    auto staged = StagedFolder::create(folder);
    auto written = staged ? writeNewFile(staged->path() / statementName, statementText(m_account)) : staged.error();
    for (std::size_t i = 0; written && i < m_contents.size(); ++i)
        written = writeNewFile(staged->path() / m_account.subjects[i].name, m_contents[i]);
    return written ? staged->publish() : written;
}

Result<std::filesystem::path> PacketDraft::write(const std::filesystem::path& folder, bool numbered) const
{
    for (int number = 1;; ++number) {
        const std::filesystem::path target = number == 1 ? folder.string() : concat(folder.string(), "-", number);
        if (numbered && existsOrDangles(target))
            continue;
        const auto written = writeInto(target);
        if (written)
            return std::filesystem::canonical(target);
        // Another run may have taken the name meanwhile.
        if (!numbered || !existsOrDangles(target))
            return written.error();
    }
}

Result<Done> checkFreeForPacket(const std::filesystem::path& folder)
{
    const auto isStaging = [](const FolderEntry& entry) { return entry.name.starts_with(stagingPrefix); };
    if (std::error_code error; !existsOrDangles(folder) || (is_directory(symlink_status(folder, error)) &&
                                                            std::ranges::all_of(listFolder(folder, error), isStaging)))
        return Done{};
    return Error{concat("cannot write the packet to ", printable(folder.string()),
                        ": something is there already, and a packet is never written over")};
}

} // namespace jobgate
