#include "evidence/packet_draft.h"

#include "base/paths.h"
#include "card/card.h"
#include "evidence/packet_folder.h"
#include "evidence/residue_check.h"
#include "evidence/safe_text.h"
#include "evidence/scratch.h"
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

Error cannotWritePacket(const std::filesystem::path& folder, std::string_view cause)
{
    return {concat("cannot write the packet to ", printable(folder.string()), ": ", cause)};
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

Result<std::filesystem::path> PacketDraft::write(const std::filesystem::path& folder, bool numbered) const
{
    namespace fs = std::filesystem;
    std::error_code error;
    fs::create_directories(folder.parent_path(), error);
    if (error)
        return cannotWritePacket(folder, causeOf(error));
    const Scratch staging(folder.parent_path());
    auto written = staging.write(concat("packet/", statementName), statementText(m_account));
    for (std::size_t i = 0; written && i < m_contents.size(); ++i)
        written = staging.write("packet/" + m_account.subjects[i].name, m_contents[i]);
    if (!written)
        return written.error();
    // Renaming a folder fails unless its new name is free or an empty folder, so no packet can be lost to a race.
    for (int number = 1;; ++number) {
        const fs::path target = number == 1 ? folder.string() : concat(folder.string(), "-", number);
        fs::rename(written->parent_path(), target, error);
        if (!error)
            return fs::canonical(target);
        if (!numbered || checkFreeForPacket(target))
            return cannotWritePacket(target, causeOf(error));
    }
}

Result<Done> checkFreeForPacket(const std::filesystem::path& folder)
{
    std::error_code error;
    const auto status = std::filesystem::symlink_status(folder, error);
    if (!exists(status) || (is_directory(status) && std::filesystem::is_empty(folder, error)))
        return Done{};
    return cannotWritePacket(folder, "something is there already, and a packet is never written over");
}

} // namespace jobgate
