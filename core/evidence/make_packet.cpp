#include "evidence/make_packet.h"

#include "base/paths.h"
#include "base/well_known.h"
#include "card/card.h"
#include "evidence/command_log.h"
#include "evidence/listed_scan.h"
#include "evidence/packet_draft.h"
#include "evidence/packet_folder.h"
#include "evidence/starting_point.h"
#include "gates/gate_answer.h"
#include "guard/run.h"
#include "scan/mask.h"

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

/// Otherwise a checkout on Windows changes a packet's line ends, and the usual `*.log` pattern drops its logs.
void keepGitFromAltering(const std::filesystem::path& evidence)
{
    std::ignore = writeNewFile(evidence / ".gitattributes", "# Packets are hashed byte for byte.\n* -text\n");
    std::ignore = writeNewFile(evidence / ".gitignore", "# Packets need all their files.\n!*.log\n!*.diff\n!*.jsonl\n");
}

class PacketMaker {
public:
    PacketMaker(const EvidenceWorkspace& workspace, const PacketRequest& request, const Verdict& job)
        : m_workspace(workspace), m_request(request), m_job(job), m_draft(job), m_account(m_draft.account())
    {
        m_account.answers = request.given.answers;
        m_account.command = request.given.command;
        m_account.author = request.given.author.empty() ? gitUser() : request.given.author;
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
        if (step && isRemote(*m_account.venue))
            step = addRemoteRun(progress);
        if (!step)
            return step.error();
        if (m_account.venue == Venue::LocalStatic)
            addScan();
        if (m_account.venue == Venue::OwnedSandbox && m_account.answer("sandbox").empty())
            m_account.answer("sandbox") = m_job.card->top()->name("owned_sandbox");
        addCommandLog();
        if (progress.cancelled)
            return Error{"the run was cancelled"};
        const std::filesystem::path evidence = m_workspace.root() / evidenceFolder;
        std::error_code error;
        const bool isFirst = !named && !std::filesystem::exists(evidence, error);
        const auto folder = m_draft.write(named ? m_request.out : evidence / folderNameFor(m_job.id), !named);
        if (!folder)
            return folder.error();
        if (isFirst)
            keepGitFromAltering(evidence);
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
            const std::string name = storedName(part, *m_account.venue, path);
            if (name.empty())
                return Error{concat("a packet for ", nameOf(*m_account.venue), " has no place for ", shown)};
            auto bytes = readFile(path, part == Part::Diff ? maxDiffBytes : maxTestOutputBytes);
            if (!bytes)
                return Error{concat("cannot read ", shown, ": ", bytes.error().cause)};
            const std::string text = withoutByteOrderMark(*bytes);
            if (contains(text, {"\0", 1}))
                return Error{concat(shown, " is not text, so it cannot be scanned for residue")};
            if (part == Part::Diff)
                m_diff = text;
            if (part == Part::Commands)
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
        m_draft.add({.name = storedName(Part::CallLog, *m_account.venue, ""), .part = Part::CallLog},
                    std::move(logs->lastRun));
    }

    Result<Done> addRemoteRun(const Progress& progress)
    {
        if (m_request.run && runsPush(commandLine(m_account.command)))
            return Error{"the command pushes, which no remote job may do; nothing was run"};
        addGuardsLog();
        const auto patch = readPatch(m_diff.value_or(""), m_workspace.git(), m_listed);
        const auto start = findStartingPoint(m_workspace, m_request.base, m_listed, patch ? *patch : Patch());
        auto hashes = start ? start->index->hashes(m_listed) : start.error();
        if (!hashes)
            return hashes.error();
        m_account.baseCommit = start->index->commit();
        m_account.listedFiles = std::move(*hashes);
        if (!start->note.empty())
            m_notes.push_back(start->note);
        if (!start->uncommitted.empty())
            m_draft.add({.name = "uncommitted.diff", .part = Part::Uncommitted}, start->uncommitted);
        if (patch && m_diff)
            m_account.answer("files_changed") = concat(patch->distinctFiles());
        if (m_account.answer("push_attempted").empty())
            m_account.answer("push_attempted") = "no";

        if (!m_request.run) {
            if (!m_account.command.empty() && !m_request.files.contains(Part::Commands))
                logCommand(m_account.command);
            return Done{};
        }
        if (patch && patch->outsideCard.empty() && start->index->wouldApply(*patch))
            return runTest(*start, *patch, progress);
        m_notes.emplace_back(patch && !patch->outsideCard.empty()
                                 ? "The command was not run, since the diff leaves the card's files"
                                 : "The command was not run, since the diff does not apply");
        m_log += concat("# ", m_notes.back(), ": ", printable(commandLine(m_account.command)), "\n");
        return Done{};
    }

    Result<Done> runTest(const StartingPoint& start, const Patch& patch, const Progress& progress)
    {
        const auto uncommitted = readPatch(start.uncommitted, m_workspace.git(), m_listed);
        if (!uncommitted)
            return uncommitted.error();
        auto run = runInWorktree({m_workspace.git(),
                                  m_account.baseCommit,
                                  {*uncommitted, patch},
                                  m_account.command,
                                  m_job.policy->scanner()},
                                 *m_request.run, progress);
        if (!run)
            return run.error();
        logCommand({"git", "worktree", "add", "--detach", "WORKTREE", m_account.baseCommit});
        if (!start.uncommitted.empty())
            logCommand({"git", "apply", "--index", uncommitted->strip, "uncommitted.diff"});
        logCommand({"git", "apply", "--index", patch.strip, "change.diff"});
        logCommand(m_account.command);
        m_account.answer("exit_status") = concat(run->exitStatus);
        m_account.answer("stopped") = run->stopped;
        m_draft.add({.name = storedName(Part::TestOutput, *m_account.venue, ""), .part = Part::TestOutput},
                    std::move(run->output));
        return Done{};
    }

    void addScan()
    {
        ListedScan scan = scanListedFiles(m_listed, m_workspace.root(), *m_job.policy, m_workspace.repository());
        m_account.listedFiles = std::move(scan.hashes);
        m_account.answer("scan_matches") = concat(scan.matches);
        if (m_account.answer("remote_calls").empty())
            m_account.answer("remote_calls") = "0";
        m_draft.add({.name = "scan.txt", .part = Part::Scan}, std::move(scan.report));
    }

    /// The log repeats all that the author typed, so that residue there is found and reported like any other.
    void addCommandLog()
    {
        if (!m_account.command.empty() && !contains(m_log, commandLine(m_account.command)))
            m_log += concat("# command: ", printable(commandLine(m_account.command)), "\n");
        m_log += concat("# author: ", printable(m_account.author), "\n");
        for (std::size_t i = 0; i < questions.size(); ++i) {
            if (const std::string& answer = m_account.answers.at(i); !answer.empty())
                m_log += concat("# ", questions.at(i).name, ": ", printable(answer), "\n");
        }
        if (!m_draft.add({.name = storedName(Part::Commands, *m_account.venue, ""), .part = Part::Commands}, m_log))
            return;
        const Scanner& scanner = m_job.policy->scanner();
        m_account.author = masked(m_account.author, scanner);
        for (std::string& answer : m_account.answers)
            answer = masked(answer, scanner);
        // A secret may be known only by the word before it.
        if (const std::string line = commandLine(m_account.command); masked(line, scanner) != line)
            m_account.command = {"sh", "-c", masked(line, scanner)};
    }

    const EvidenceWorkspace& m_workspace;
    const PacketRequest& m_request;
    const Verdict& m_job;
    PacketDraft m_draft;
    Account& m_account;
    std::set<std::string> m_listed;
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
    if (auto refusal = refusalOf(*job, request.run.has_value()))
        return std::move(*refusal);
    auto made = PacketMaker(workspace, request, *job).make(progress);
    if (!made)
        return NoPacket{{masked(made.error().message, job->policy->scanner())}};
    return std::move(*made);
}

} // namespace jobgate
