#include "evidence/make/make_packet.h"

#include "base/paths.h"
#include "base/well_known.h"
#include "card/card.h"
#include "evidence/format/packet_folder.h"
#include "evidence/listed_scan.h"
#include "evidence/logs/command_log.h"
#include "evidence/make/git_settings.h"
#include "evidence/make/packet_draft.h"
#include "evidence/make/starting_point.h"
#include "gates/verdict/gate_answer.h"
#include "runs/run.h"
#include "scan/masking/mask.h"

#include <QRegularExpression>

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

/// The name under which a venue's packet keeps a file that the author gives; empty if it has no use for it.
std::string storedName(Part part, Venue venue, const std::string& path)
{
    const std::string extension = extensionOf(path);
    const bool keepsExtension =
        !extension.empty() && extension.size() < 8 && std::ranges::all_of(extension, isAlphanumeric);
    const bool forSandbox = part == Part::Change || part == Part::Rollback;
    if (part == Part::Commands)
        return "commands.log";
    if (part == Part::Diff)
        return venue == Venue::LocalStatic ? "" : "change.diff";
    if (part == Part::TestOutput)
        return isRemote(venue) ? "test-output.log" : "";
    if (part == Part::CallLog)
        return "calls.jsonl";
    if (forSandbox && venue != Venue::OwnedSandbox)
        return "";
    return concat(kindOf(part).name, ".", keepsExtension && extension != "diff" ? extension : "txt");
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
        : m_workspace(workspace), m_request(request), m_job(job), m_draft(job), m_manifest(m_draft.manifest())
    {
        m_manifest.answers = request.given.answers;
        m_manifest.command = request.given.command;
        m_manifest.author = request.given.author.empty() ? gitUser() : request.given.author;
        for (const ListedFile& file : job.files)
            m_listed.insert(file.path);
        logCommand({"jobgate", "route", "--card", job.path});
    }

    Result<MadePacket> make(const Progress& progress)
    {
        const bool named = !m_request.out.empty();
        auto step = named ? checkFreeForPacket(m_request.out) : Done{};
        if (step)
            step = addGivenFiles();
        if (step && isRemote(*m_manifest.venue))
            step = addRemoteRun(progress);
        if (!step)
            return step.error();
        if (m_manifest.venue == Venue::LocalStatic)
            addScan();
        if (m_manifest.venue == Venue::OwnedSandbox && m_manifest.answer("sandbox").empty())
            m_manifest.answer("sandbox") = m_job.card->top()->name("owned_sandbox");
        addCommandLog();
        if (progress.cancelled)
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

    void logCommand(const std::vector<std::string>& command) { m_log += concat("$ ", commandLine(command), "\n"); }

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
        if (given)
            return;
        if (logs->lastRun.empty() && m_job.preflight.state != GateState::Absent)
            m_notes.emplace_back("The packet has no call log, since the guard has seen no call for this card");
        if (logs->lastRun.empty())
            return;
        if (logs->wasReset)
            m_notes.emplace_back("The call log is that of the run before `guard reset`, which no call has followed");
        m_draft.add({.name = storedName(Part::CallLog, *m_manifest.venue, ""), .part = Part::CallLog},
                    std::move(logs->lastRun));
    }

    Result<Done> addRemoteRun(const Progress& progress)
    {
        if (m_request.run && runsPush(commandLine(m_manifest.command)))
            return Error{"the command pushes, which no remote job may do; nothing was run"};
        addGuardsLog();
        const auto commit = m_workspace.indexAt(m_request.base.empty() ? "HEAD" : m_request.base);
        const auto committed = commit ? JobFiles::at(**commit, m_listed) : commit.error();
        if (!committed)
            return committed.error();
        const auto patch = committed->readDiff(m_diff.value_or(""));
        const auto start = findStartingPoint(m_workspace, *committed, patch ? *patch : Patch(), m_request.base.empty());
        if (const auto added = start ? addStartingPoint(*committed, *start) : start.error(); !added)
            return added;
        const auto after = patch ? start->files.index->with(*patch) : patch.error();
        if (const auto added = m_diff ? addDiff(start->files, patch, after) : Done{}; !added)
            return added;
        if (m_manifest.answer("push_attempted").empty())
            m_manifest.answer("push_attempted") = "no";

        if (!m_request.run) {
            if (!m_manifest.command.empty() && !m_request.files.contains(Part::Commands))
                logCommand(m_manifest.command);
            return Done{};
        }
        std::string_view obstacle = after ? "" : "the diff does not apply";
        if (patch && !patch->outsideCard.empty())
            obstacle = "the diff leaves the card's files";
        else if (after && m_filesHoldResidue)
            obstacle = "the card's files hold a secret or customer records";
        if (obstacle.empty())
            return runTest(*start, *patch, *after, progress);
        m_notes.push_back(concat("The command was not run, since ", obstacle));
        m_log += concat("# ", m_notes.back(), ": ", printable(commandLine(m_manifest.command)), "\n");
        return Done{};
    }

    Result<Done> addStartingPoint(const JobFiles& committed, const StartingPoint& start)
    {
        const ResidueCheck& check = m_draft.residueCheck();
        auto sent = check.inFiles(*start.files.index, start.files.real());
        auto hashes = sent ? start.files.hashes() : sent.error();
        if (!hashes)
            return hashes.error();
        m_filesHoldResidue = !sent->found.empty();
        m_draft.hide(std::move(sent->secrets));
        for (FileHash& file : *hashes) {
            if (!start.outsideGit.contains(file.path))
                continue;
            const auto hash = sha256OfFile(m_workspace.root() / file.path);
            if (!hash)
                return hash.error();
            file.outsideGitSha256 = *hash;
        }
        m_manifest.baseCommit = committed.index->commit();
        m_manifest.listedFiles = std::move(*hashes);
        if (!start.note.empty())
            m_notes.push_back(start.note);
        if (!start.outsideGit.empty())
            m_notes.push_back(
                concat("The packet has only the hash of ", someOf(start.outsideGit), ", which git does not have"));
        if (start.uncommitted.empty())
            return Done{};
        const auto patch = readPatch(start.uncommitted, m_workspace.git(), committed.changeable());
        auto residue = patch ? check.inChange(*patch, committed, *start.files.index) : patch.error();
        if (!residue)
            return residue.error();
        m_filesHoldResidue |= !residue->found.empty();
        m_draft.addDiff({.name = "uncommitted.diff", .part = Part::Uncommitted}, start.uncommitted,
                        {std::move(*residue), true});
        return Done{};
    }

    Result<Done> addDiff(const JobFiles& before, const Result<Patch>& patch, const Result<IndexPtr>& after)
    {
        const ResidueCheck& check = m_draft.residueCheck();
        auto residue =
            after ? check.inChange(*patch, before, **after) : check.inText(withoutByteOrderMark(*m_diff), Part::Diff);
        if (!residue)
            return residue.error();
        m_filesHoldResidue |= !residue->found.empty();
        PacketDraft::DiffOutcome outcome{std::move(*residue), static_cast<bool>(after)};
        for (std::size_t i = 0; patch && !after && i < patch->files.size(); ++i) {
            if (patch->files[i].outsideCard && isKeptOutOfGit(*before.index, patch->files[i].oldPath))
                outcome.hiddenFiles.insert(i);
        }
        if (patch)
            m_manifest.answer("files_changed") = concat(patch->distinctFiles());
        m_draft.addDiff({.name = storedName(Part::Diff, *m_manifest.venue, ""), .part = Part::Diff}, std::move(*m_diff),
                        std::move(outcome));
        return Done{};
    }

    Result<Done> runTest(const StartingPoint& start, const Patch& patch, const IndexPtr& after,
                         const Progress& progress)
    {
        auto run = runInWorktree(
            {after, {start.outsideGit.begin(), start.outsideGit.end()}, m_manifest.command, m_draft.scanner()},
            *m_request.run, progress);
        if (!run)
            return run.error();
        m_log += concat(worktreeCommand, m_manifest.baseCommit, "\n");
        if (!start.uncommitted.empty())
            logCommand({"git", "apply", "--index", "-p1", "uncommitted.diff"});
        m_log += concat("$ git apply --index ", commandLine(patch.options()), " change.diff\n");
        logCommand(m_manifest.command);
        m_manifest.answer("exit_status") = concat(run->exitStatus);
        m_manifest.answer("stopped") = run->stopped;
        m_draft.add({.name = storedName(Part::TestOutput, *m_manifest.venue, ""), .part = Part::TestOutput},
                    std::move(run->output));
        return Done{};
    }

    void addScan()
    {
        ListedScan scan = scanListedFiles(m_listed, m_workspace.root(), *m_job.policy, m_workspace.repository());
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
        m_draft.add({.name = storedName(Part::Commands, *m_manifest.venue, ""), .part = Part::Commands}, m_log);
    }

    const EvidenceWorkspace& m_workspace;
    const PacketRequest& m_request;
    const Verdict& m_job;
    PacketDraft m_draft;
    PacketManifest& m_manifest;
    std::set<std::string> m_listed;
    std::optional<std::string> m_diff;
    bool m_filesHoldResidue = false;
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
    if (auto refusal = refusalOf(*job, request.run.has_value()))
        return std::move(*refusal);
    auto made = PacketMaker(workspace, request, *job).make(progress);
    if (!made)
        return NoPacket{{masked(made.error().message, job->policy->scanner())}};
    for (std::string& note : made->notes)
        note = maskedName(std::move(note), job->policy->scanner());
    return std::move(*made);
}

} // namespace jobgate
