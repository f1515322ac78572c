#include "console/runs/run_view.h"

#include "commands/test_command.h"
#include "console/runs/job_runners.h"
#include "console/runs/run_rows.h"
#include "console/support/qt_text.h"
#include "console/support/shell_words.h"
#include "evidence/format/what_left.h"
#include "report/packets/packet_report.h"
#include "runs/run_file.h"
#include "sprint/bundle.h"
#include "system/files.h"

namespace jobgate::console {
namespace {

RunMeterInfo countMeter(const char* label, std::int64_t used, std::optional<int> limit)
{
    return {label, static_cast<double>(used), groupedNumber(used), static_cast<double>(limit.value_or(0)),
            limit ? groupedNumber(*limit) : QString()};
}

RunMeterInfo timeMeter(const char* label, std::int64_t seconds, int limit)
{
    return {label, static_cast<double>(seconds), toQt(durationText(seconds)), static_cast<double>(limit),
            limit > 0 ? toQt(durationText(limit)) : QString()};
}

std::filesystem::path rootOfRun(const RunEntry& run, const Snapshot& snapshot)
{
    const Snapshot* repository = snapshot.repositoryNamed(run.repository);
    return repository ? repository->report.root : snapshot.all.folder / run.repository;
}

/// One overload for each place that a run can be known from.
class RunViewer {
public:
    RunViewer(const RunEntry& run, const Snapshot& snapshot)
        : m_run(run), m_root(rootOfRun(run, snapshot)), m_scanner(scannerFor(run, snapshot))
    {
        const Verdict* job = jobOf(run, snapshot);
        if (job && job->status != Status::Invalid && !job->isClosed())
            m_job = withItsCard(*job, m_root);
        m_info = {.row = describeRunRow(run, snapshot),
                  .identity = toQt(run.identity()),
                  .isOnBoard = job != nullptr,
                  .isJobClosed = job && job->isClosed(),
                  .runnerName = toQt(run.runner),
                  .leftSource = "Recorded here by Jobgate, and saved in the packet.",
                  .requestsSent = "0",
                  .dataSent = sizeText(0)};
    }

    RunView take() &&
    {
        m_info.filesInReach = groupedNumber(std::ssize(m_reach.files));
        return {std::move(m_info), std::move(m_requests), leftLinesOf(m_reach, m_scanner)};
    }

    void operator()(const RunOrder& order)
    {
        m_info.summary = "It starts when a run ends, and is judged again then.";
        m_info.offers = {"remove"};
        m_info.leftNote = "Nothing yet";
        m_info.steps = {{RunStep::Preparing, "When its turn comes", "ahead"},
                        {RunStep::Agent, "", order.kind == RunOrder::Kind::Run ? "ahead" : "skipped"},
                        testStepOfCard("ahead"),
                        packetAhead()};
        takeFilesOfCard("Files the agent will see");
    }

    void operator()(const LiveRun& live)
    {
        const RunNotice& notice = live.notice;
        const bool hasAgent = !notice.runner.empty();
        const bool isAgents = notice.step == RunStep::Agent;
        const bool isTesting = notice.step == RunStep::Testing;
        takeFilesIn(live.files);
        if (hasAgent)
            takeEndpoint(notice.endpoint);
        const RequestTotals totals = takeRequests(logIn(live.files), isAgents, true);
        m_info.steps = {{RunStep::Preparing, "Ready at " + clockOrDay(notice.startedAt),
                         isAgents || isTesting ? "done" : "current"},
                        agentStep(live),
                        testStepOfCard(isTesting ? "current" : "ahead"),
                        packetAhead()};
        if (isTesting)
            m_info.summary = "The changes are being tested in a sandbox. Your checkout is not touched.";
        else if (isAgents)
            m_info.summary = toQt(concat("The agent is working in a sandbox, on a copy of ",
                                         counted(m_reach.files.size(), "file"), ". Your checkout is not touched."));
        else
            m_info.summary = "The job's files are being scanned again, and copied into a sandbox.";
        if (notice.agentStartedAt > 0) {
            const std::int64_t end = notice.agentEndedAt > 0 ? notice.agentEndedAt : millisecondsNow();
            takeMeters(totals, timeMeter("Time", (end - notice.agentStartedAt) / 1000, notice.budgets.seconds),
                       notice.budgets);
        }
        if (isTesting && !hasAgent)
            noteAgentRanElsewhere();
        if (!isTesting)
            m_info.offers = {live.isAskedToStop ? "stopping" : "stop"};
        else if (m_run.isOwn)
            m_info.offers = {hasAgent ? "skipTest" : "cancel"};
    }

    void operator()(const InterruptedRun& run)
    {
        takeFilesIn(run.files);
        takeEndpoint(run.record.endpoint);
        takeRequests(logIn(run.files), false, false);
        m_info.steps = {
            {RunStep::Preparing, "", "done"}, agentStep(run.record), testStepOfCard("ahead"), packetAhead()};
        const QString folder = "`" + shown(withTilde(toQt(run.files.path.native())).toStdString()) + "`";
        m_info.summary =
            run.isSetAside
                ? "Its card has changed since, so it can have no packet. Its log and its work are in " + folder + "."
                : "Jobgate was ended before this run had its packet. Finish it to test the work so far and write that.";
        m_info.offers = run.isSetAside ? QStringList{"discard"} : QStringList{"finish", "discard"};
        m_info.leftSource = "Recorded here by Jobgate.";
    }

    void operator()(const RunWithoutPacket& ended)
    {
        m_info.summary = "It has no packet.";
        m_info.trouble = toQt(ended.reason) + ".";
        if (ended.kind != RunOrder::Kind::Finish)
            m_info.offers = {ended.kind == RunOrder::Kind::Run ? "runAgain" : "takeBack"};
        m_info.leftNote = ended.totals.anyLeft() ? "" : "Nothing";
        m_info.requestsSent = groupedNumber(ended.totals.requests);
        m_info.dataSent = sizeText(ended.totals.bytes);
        m_info.leftSource.clear();
    }

    void operator()(const GuardedRun& guarded)
    {
        m_info.offers = {"reset"};
        m_info.summary =
            "An agent that Jobgate did not start works in your checkout, and the guard judges each of its tool calls.";
        m_info.leftNote = "The guard sees tool calls, and not what the agent sends";
        m_info.leftSource = "A packet made for this job will hold these calls.";
        m_info.requestsSent = m_info.dataSent = "–";
        takeFilesOfCard("Files the agent may reach");
        // The store's copy is not replaced for each second that passes.
        const auto run = readRun(m_root / guarded.card);
        const auto logs = run ? callLogsOf(m_root / guarded.card) : run.error();
        takeCalls(logs ? readCallLog(logs->lastRun) : logs.error(), m_job ? &*m_job : nullptr);
        if (!run)
            return;
        m_info.meters = {countMeter("Tool calls", run->totals.calls, run->totals.maxCalls),
                         timeMeter("Time", run->secondsUsed, run->totals.maxSeconds)};
        if (run->ending) {
            m_info.summary = "The guard denies every further call until the run is reset.";
            m_info.trouble = toQt(safeText(run->ending->reason, m_scanner)) + ".";
        }
    }

    void operator()(const PacketEntry& entry)
    {
        const PacketManifest& manifest = entry.packet->manifest;
        const Verification* packet = entry.verification.get();
        // A packet does not record roles or budgets, so they are known only while its card is as it was.
        if (!packet || packet->isStale())
            m_job.reset();
        m_info.packetPath = toQt(entry.fullPath());
        m_info.shownPacketPath = toQt(safeText(entry.packet->path, m_scanner));
        takeFilesOfPacket(manifest);
        m_info.steps = {{RunStep::Preparing, "Ready", "done"},
                        manifest.run ? agentStep(*manifest.run) : agentElsewhere(),
                        testStep(manifest),
                        packetStep(packet)};
        m_info.summary = packet ? changesText(*packet, entry.merge.mergedInto) : "Its packet is being verified.";
        if (manifest.run && manifest.run->outcome != runFinished)
            m_info.trouble = toQt(safeText(manifest.run->reason, m_scanner)) + ".";
        else if (packet && packet->status > PacketStatus::Attested)
            m_info.trouble = toQt(packet->summary);
        m_info.leftSource = "Recorded by Jobgate on the author's machine.";
        manifest.run ? takeRecordedRun(*entry.packet, *manifest.run, packet && packet->rejection())
                     : takeRunElsewhere(*entry.packet);
    }

private:
    static QString changesText(const Verification& packet, const std::string& mergedInto)
    {
        const std::string where = mergedInto.empty() ? "are in its packet, and not in your checkout"
                                                     : "have been merged into " + quote(mergedInto);
        return toQt(packet.changedFiles.empty() ? "No file was changed."
                                                : concat(changeTally(packet), ". The changes ", where, "."));
    }

    static Result<std::vector<RequestRecord>> logIn(const RunFiles& files)
    {
        const auto text = readFile(files.log(), maxTestOutputBytes);
        return readRequestLog(text && !files.path.empty() ? *text : "");
    }

    RunStepInfo testStepOfCard(const char* standing) const
    {
        const std::vector<std::string> command = m_job ? testCommandOf(*m_job->card) : std::vector<std::string>();
        if (m_job && command.empty())
            return {RunStep::Testing, "The card has none", "skipped"};
        return {RunStep::Testing,
                m_job ? toQt(safeQuote(commandLine(command), secretsOf(*m_job).knowingScanner())) : QString(),
                standing};
    }

    std::optional<FileRole> roleOf(const std::string& path) const
    {
        const ListedFile* file = m_job ? m_job->files.find(path) : nullptr;
        return file ? std::optional(m_job->writes ? file->role : FileRole::Read) : std::nullopt;
    }

    void takeFilesOfCard(const char* title)
    {
        m_reach.title = title;
        for (const ListedFile& file : m_job ? m_job->files : ListedFiles()) {
            if (file.withheld)
                m_reach.withheld.push_back({file.path, std::string(labelOf(file.state))});
            else if (file.isSendable())
                m_reach.files.push_back({file.path, roleOf(file.path), file.size});
        }
    }

    void takeFilesIn(const RunFiles& files)
    {
        takeFilesOfCard("Files the agent can see");
        const auto sent = files.path.empty() ? Error() : readBundleManifest(files.sent());
        if (!sent)
            return;
        m_reach.files.clear();
        for (const BundledFile& file : *sent)
            m_reach.files.push_back({file.path, roleOf(file.path), file.size});
    }

    void takeFilesOfPacket(const PacketManifest& manifest)
    {
        m_reach = {.title = "Files the agent was given",
                   .withheld = manifest.withheld,
                   .changesLeftOut = manifest.changesLeftOut};
        for (const FileHash& file : manifest.listedFiles.value_or(std::vector<FileHash>())) {
            if (!file.sha256.empty() || !file.outsideGitSha256.empty())
                m_reach.files.push_back({file.path, roleOf(file.path)});
        }
    }

    void takeEndpoint(const std::string& endpoint)
    {
        const Runner* runner = m_job ? runnerNamed(*m_job->policy, m_run.runner) : nullptr;
        m_info.endpoint = toQt(safeText(endpoint, m_scanner));
        m_reach.isInSandbox = true;
        m_reach.hasEndpoint = !endpoint.empty();
        m_reach.hasToolchains = runner && runner->toolchains;
        m_info.leftNote = endpoint.empty() ? "Nothing: this runner has no network" : "";
        m_info.requestsNote = endpoint.empty() ? "This runner has no network, so it sends nothing." : "";
    }

    RequestTotals takeRequests(const Result<std::vector<RequestRecord>>& log, bool mayGrow, bool isLive)
    {
        if (!log) {
            m_info.requestsNote = toQt(concat("The log cannot be read: ", log.error().message, "."));
            m_info.requestsSent = m_info.dataSent = "–";
            return {};
        }
        for (const RequestRecord& request : *log)
            m_requests.push_back(describeRequest(request, mayGrow, m_scanner));
        const RequestTotals totals = totalsOf(*log);
        m_info.requestsSent = groupedNumber(totals.requests);
        m_info.dataSent = sizeText(totals.bytes);
        if (!m_reach.hasEndpoint)
            return totals;
        m_info.requestsTitle = toQt(
            counted(log->size() - std::ranges::count(*log, RequestOutcome::Ended, &RequestRecord::outcome), "request"));
        m_info.requestsNote =
            toQt(concat(totals.requests, " sent", totals.refused > 0 ? concat(", ", totals.refused, " refused") : "",
                        ". Each is scanned before it leaves."));
        const QString host = "`" + hostOfEndpoint(m_info.endpoint.toStdString()) + "`";
        if (totals.anyLeft())
            m_info.leftNote = (isLive ? "So far, and all of it to " : "All of it to ") + host;
        else
            m_info.leftNote = isLive ? "Nothing yet; its one way out is " + host : "Nothing";
        m_reach.note = totals.anyLeft() ? "Count each of these as sent." : "";
        return totals;
    }

    void takeMeters(const RequestTotals& totals, const RunMeterInfo& time, const std::optional<RunBudgets>& budgets)
    {
        m_info.meters = {
            countMeter("Tool calls", totals.toolCalls, budgets ? std::optional(budgets->calls) : std::nullopt), time,
            countMeter("Tokens", totals.tokens, budgets ? budgets->tokens : std::nullopt)};
    }

    void takeCalls(const Result<std::vector<CallRecord>>& log, const Verdict* job)
    {
        m_info.isGuarded = true;
        if (!log) {
            m_info.trouble = asSentence(log.error().message);
            return;
        }
        for (const CallRecord& call : *log) {
            if (call.repeat && call.outcome == CallOutcome::Allowed)
                continue;
            m_requests.push_back(describeGuardedCall(call, job, m_scanner));
            m_requests.back().number = static_cast<int>(m_requests.size());
        }
        const RunTotals totals = log->empty() ? RunTotals() : log->back().run;
        m_info.requestsTitle = toQt(counted(totals.calls, "tool call"));
        m_info.requestsNote = toQt(concat(totals.denials, " denied. Each is judged before it is made."));
    }

    void takeRecordedRun(const Packet& packet, const RecordedRun& run, bool isRejected)
    {
        const auto log = readRequests(packet);
        takeEndpoint(run.endpoint);
        m_reach.hasToolchains = run.hadToolchains;
        const RequestTotals totals = takeRequests(log, false, false);
        if (log && !log->empty()) {
            const auto budgets = m_job ? std::optional(budgetsOf(*m_job)) : std::nullopt;
            const std::int64_t seconds = std::max<std::int64_t>(log->back().time - log->front().time, 0) / 1000;
            takeMeters(totals, timeMeter("First to last request", seconds, budgets ? budgets->seconds : 0), budgets);
        }
        if ((m_run.state != RunState::Finished || isRejected) && m_info.isOnBoard && !m_info.isJobClosed)
            m_info.offers << "runAgain";
        if (log &&
            std::ranges::any_of(*log, [](const RequestRecord& one) { return one.status == 401 || one.status == 403; }))
            m_info.offers << "newKey";
    }

    void noteAgentRanElsewhere()
    {
        m_info.requestsSent = m_info.dataSent = "–";
        m_info.leftNote = "The agent ran elsewhere, so Jobgate saw no request";
        m_info.requestsNote = "The agent ran elsewhere, so Jobgate only tests its work.";
        m_info.leftSource.clear();
    }

    void takeRunElsewhere(const Packet& packet)
    {
        noteAgentRanElsewhere();
        if (const Subject* calls = packet.manifest.subject(Part::CallLog)) {
            const auto text = packet.read(*calls);
            takeCalls(text ? readCallLog(*text) : text.error(), nullptr);
        }
    }

    const RunEntry& m_run;
    std::filesystem::path m_root;
    const Scanner& m_scanner;
    /// With its card; nothing if today's card does not stand for the run.
    std::optional<Verdict> m_job;
    RunInfo m_info;
    std::vector<RunRequestInfo> m_requests;
    FilesInReach m_reach;
};

} // namespace

RunView viewOf(const RunEntry& run, const Snapshot& snapshot)
{
    RunViewer viewer(run, snapshot);
    std::visit(viewer, run.source);
    return std::move(viewer).take();
}

} // namespace jobgate::console
