#include "evidence/make/make_packet.h"

#include "base/byte_order_mark.h"
#include "base/paths.h"
#include "base/well_known.h"
#include "card/card.h"
#include "evidence/diff/card_files.h"
#include "evidence/format/packet_folder.h"
#include "evidence/listed_scan.h"
#include "evidence/logs/command_log.h"
#include "evidence/make/git_settings.h"
#include "evidence/make/packet_draft.h"
#include "evidence/make/remote_work.h"
#include "gates/verdict/gate_answer.h"
#include "runs/request_log.h"
#include "runs/run.h"
#include "scan/masking/mask.h"

#include <QRegularExpression>

#include <future>

namespace jobgate {
namespace {

std::optional<NoPacket> refusalOf(const Verdict& job, bool runs)
{
    const Venue venue = routedVenue(job);
    const std::string card = printable(job.path);
    if (isOutsideRoot(job.path))
        return NoPacket{{concat(card, " is outside the workspace")}};
    if (!isUtf8(job.path))
        return NoPacket{{concat("the name of ", card, " is not UTF-8, so a packet cannot record it; rename it")}};
    if (job.status == Status::Invalid)
        return NoPacket{failureOver(job, concat(card, " is invalid, so no packet was written"))};
    if (job.route.state == GateState::Absent)
        return NoPacket{{concat(card, " has no route section, so it has no venue to give evidence for")}, true};
    if (job.status == Status::Blocked && (runs || venue == Venue::Refuse))
        return NoPacket{failureOver(job, concat(card, " is blocked, so no packet was written")), true};
    if (runs && !isRemote(venue))
        return NoPacket{{concat(card, " belongs at ", nameOf(venue),
                                ", so no remote diff may be tested for it; use "
                                "`jobgate packet record`")},
                        true};
    return std::nullopt;
}

std::string folderNameFor(const std::string& id)
{
    // Sixty characters of any script fit in a file system's 255 bytes.
    static const QRegularExpression between(R"([^\p{L}\p{M}\p{N}_]+)");
    const QList<uint> name =
        QString::fromStdString(id).split(between, Qt::SkipEmptyParts).join(u'-').toUcs4().mid(0, 60);
    return name.empty() ? "job" : QString::fromStdU32String({name.begin(), name.end()}).toStdString();
}

class PacketMaker {
public:
    PacketMaker(const EvidenceWorkspace& workspace, const PacketRequest& request, const Verdict& job)
        : m_workspace(workspace),
          m_request(request),
          m_job(job),
          m_draft(job, request.agent ? std::optional(request.agent->record) : std::nullopt),
          m_manifest(m_draft.manifest()),
          m_diff(request.diff)
    {
        m_manifest.answers = request.given.answers;
        m_manifest.command = request.given.command;
        m_manifest.changesLeftOut = request.given.changesLeftOut;
        m_log = request.agent ? promptLine({"jobgate", "run", job.path, "--runner", request.agent->record.runner})
                              : promptLine({"jobgate", "route", "--card", job.path});
    }

    Result<MadePacket> make(const Progress& progress)
    {
        auto author =
            std::async([this] { return m_request.given.author.empty() ? gitUser() : m_request.given.author; });
        const bool named = !m_request.out.empty();
        auto step = named ? checkFreeForPacket(m_request.out) : Done{};
        if (step)
            step = addGivenFiles();
        if (step && isRemote(*m_manifest.venue)) {
            m_request.agent ? addAgentsRun(*m_request.agent) : addGuardsLog();
            step = addRemoteWork({m_workspace, m_request, m_job, m_draft, m_log, m_notes}, std::move(m_diff), progress);
        }
        if (!step)
            return step.error();
        if (m_manifest.venue == Venue::LocalStatic)
            addScan();
        if (m_manifest.venue == Venue::OwnedSandbox && m_manifest.answer("sandbox").empty())
            m_manifest.answer("sandbox") = m_job.card->top()->name("owned_sandbox");
        m_manifest.author = author.get();
        addCommandLog();
        if (progress.cancelled && !m_request.agent)
            return Error{"the run was cancelled"};
        const std::filesystem::path evidence = m_workspace.root() / evidenceFolder;
        std::error_code error;
        const bool isFirst = !std::filesystem::exists(evidence, error);
        const auto folder = m_draft.write(named ? m_request.out : evidence / folderNameFor(m_job.id), !named);
        if (!folder)
            return folder.error();
        if (std::filesystem::equivalent(folder->parent_path(), evidence, error))
            writeGitSettings(evidence, isFirst);
        if (auto harm = harmFromGit(*folder))
            m_notes.push_back(std::move(*harm));
        return MadePacket{*folder, std::move(m_notes)};
    }

private:
    std::string gitUser() const
    {
        const auto email = m_workspace.git().run({"config", "user.email"});
        return email ? std::string(trimmed(*email)) : qgetenv("USER").toStdString();
    }

    Result<Done> addGivenFiles()
    {
        for (const auto& [part, path] : m_request.files) {
            const std::string shown = printable(path.lexically_normal().string());
            const std::string name = storedName(part, *m_manifest.venue, path);
            if (name.empty())
                return Error{concat("a packet for ", nameOf(*m_manifest.venue), " has no place for ", shown)};
            auto bytes = readFile(path, part == Part::Diff ? maxDiffBytes : maxTestOutputBytes);
            if (!bytes)
                return Error{concat("cannot read ", shown, ": ", bytes.error().cause)};
            const std::string text = withoutByteOrderMark(*bytes);
            if (contains(text, {"\0", 1}))
                return Error{concat(shown, " is not text, so it cannot be scanned")};
            if (part == Part::Diff && isRemote(*m_manifest.venue))
                m_diff = std::move(*bytes);
            else if (part == Part::Commands)
                m_log = text.ends_with('\n') ? text : text + "\n";
            else
                m_draft.add({.name = name, .part = part}, std::move(*bytes));
        }
        return Done{};
    }

    void addGuardsLog()
    {
        if (!m_request.withGuardsLog)
            return;
        const bool given = m_request.files.contains(Part::CallLog);
        auto logs = callLogsOf(m_workspace.root() / m_job.path);
        if (!logs) {
            m_notes.push_back("The packet has nothing from the guard, since " + logs.error().message);
            return;
        }
        if (!logs->earlierBreaches.empty())
            m_draft.add({.name = "earlier-breaches.jsonl", .part = Part::EarlierBreaches}, logs->earlierBreaches);
        const auto records = readCallLog(logs->lastRun);
        // The guard has no part in a run in the sandbox, but a breach stands until a person resets it.
        const bool hasNothingToShow =
            records && !firstBreach(*records) && (m_request.agent || records->empty() || !hasBegunBy(records->back()));
        if (!given && hasNothingToShow && !m_request.agent && m_job.preflight.state != GateState::Absent)
            m_notes.emplace_back("The packet has no call log, since the guard has seen no call for this card");
        if (given || hasNothingToShow)
            return;
        if (logs->wasReset)
            m_notes.emplace_back("The call log is that of the run before `guard reset`, which no call has followed");
        m_draft.add({.name = storedName(Part::CallLog, *m_manifest.venue), .part = Part::CallLog},
                    std::move(logs->lastRun));
    }

    void addAgentsRun(const AgentsRun& run)
    {
        const auto log = readRequestLog(run.requestLog);
        std::string lines;
        for (const RequestRecord& record : log ? *log : std::vector<RequestRecord>())
            lines += lineOf(record);
        const RequestTotals totals = log ? totalsOf(*log) : RequestTotals();
        m_manifest.answer("remote_calls") = concat(totals.requests);
        m_manifest.answer("tokens") = totals.tokens > 0 ? concat(totals.tokens) : "";
        if (!run.record.endpoint.empty())
            m_draft.add({.name = "requests.jsonl", .part = Part::RequestLog}, log ? lines : run.requestLog);
        if (!trimmed(run.answer).empty())
            m_draft.add({.name = "answer.txt", .part = Part::Answer}, concat(trimmed(run.answer), "\n"));
    }

    void addScan()
    {
        ListedScan scan =
            scanListedFiles(filesOnCard(m_job), m_workspace.root(), *m_job.policy, m_workspace.repository());
        m_manifest.listedFiles = std::move(scan.hashes);
        m_manifest.answer("scan_matches") = concat(scan.matches);
        if (m_manifest.answer("remote_calls").empty())
            m_manifest.answer("remote_calls") = "0";
        m_draft.add({.name = "scan.txt", .part = Part::Scan}, std::move(scan.report));
    }

    /// The log repeats all that the author typed, so that residue there is found and reported like any other.
    void addCommandLog()
    {
        if (!m_manifest.command.empty() && !contains(m_log, commandLine(m_manifest.command)))
            m_log += concat("# command: ", printable(commandLine(m_manifest.command)), "\n");
        m_log += concat("# author: ", printable(m_manifest.author), "\n");
        for (std::size_t i = 0; i < formFields.size(); ++i) {
            if (const std::string& answer = m_manifest.answers.at(i); !answer.empty())
                m_log += concat("# ", formFields.at(i).name, ": ", printable(answer), "\n");
        }
        m_draft.add({.name = storedName(Part::Commands, *m_manifest.venue), .part = Part::Commands}, m_log);
    }

    const EvidenceWorkspace& m_workspace;
    const PacketRequest& m_request;
    const Verdict& m_job;
    PacketDraft m_draft;
    PacketManifest& m_manifest;
    std::optional<std::string> m_diff;
    std::string m_log;
    std::vector<std::string> m_notes;
};

} // namespace

Result<MadePacket, NoPacket> makePacket(const EvidenceWorkspace& workspace, const PacketRequest& request,
                                        const Progress& progress)
{
    const auto& job = workspace.job(request.card);
    if (!job)
        return NoPacket{job.error()};
    return makePacket(workspace, *job, request, progress);
}

Result<MadePacket, NoPacket> makePacket(const EvidenceWorkspace& workspace, const Verdict& job,
                                        const PacketRequest& request, const Progress& progress)
{
    if (auto refusal = refusalOf(job, request.test.has_value()))
        return std::move(*refusal);
    auto made = PacketMaker(workspace, request, job).make(progress);
    if (!made)
        return NoPacket{{masked(made.error().message, job.policy->scanner())}};
    for (std::string& note : made->notes)
        note = maskedName(std::move(note), job.policy->scanner());
    return std::move(*made);
}

} // namespace jobgate
