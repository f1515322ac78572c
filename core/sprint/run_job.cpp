#include "sprint/run_job.h"

#include "base/paths.h"
#include "base/text.h"
#include "evidence/verify/verify.h"
#include "runs/card_watch.h"
#include "runs/run_file.h"
#include "sandbox/diagnosis.h"
#include "sprint/agent_run.h"
#include "sprint/agents/agent_copy.h"
#include "sprint/edits/edits.h"
#include "system/files.h"
#include "system/scratch.h"
#include "workspace/several/reports.h"

#include <future>
#include <mutex>
#include <thread>

namespace jobgate {
namespace {

class JobRun {
public:
    JobRun(const RunPlan& plan, const Verdict& job, std::size_t index, const RunRequest& request,
           const Progress& progress)
        : m_index(index),
          m_request(request),
          m_progress(progress),
          m_checkRequest(requestFor(plan, job)),
          m_watch(m_checkRequest),
          m_job(job),
          m_result{m_job.path}
    {
    }

    JobOutcome run()
    {
        if (m_progress.cancelled)
            end(runInterrupted, {"The run was interrupted before this job started"});
        else if (m_request.onlyFinishes ? judgeAgain() : chooseRunner())
            runInItsFolder();
        const Scanner scanner = m_job.policy->scanner().knowing({m_key});
        for (std::string* text : {&m_result.runner, &m_result.trouble.message})
            *text = safeText(*text, scanner);
        for (std::string& note : m_result.notes)
            note = safeText(note, scanner);
        return std::move(m_result);
    }

private:
    static CheckRequest requestFor(const RunPlan& plan, const Verdict& job)
    {
        CheckRequest request = plan.request;
        request.paths = {request.root / job.source->path()};
        return request;
    }

    bool end(std::string_view outcome, Failure trouble)
    {
        m_result.outcome = outcome;
        m_result.trouble = std::move(trouble);
        return false;
    }

    bool giveUp(std::string_view outcome, std::string_view cause)
    {
        m_result.couldNotRun = true;
        return end(outcome, {capitalised(cause)});
    }

    void report(RunStep step) const { m_request.onProgress(m_index, {step, m_result.runner, m_result.totals}); }

    /// Tells other programs too.
    void begin(RunStep step, const RunFolder& folder)
    {
        m_notice.step = step;
        m_notice.agentEndedAt = step == RunStep::Testing && m_notice.agentStartedAt != 0 ? millisecondsNow() : 0;
        if (step == RunStep::Agent)
            m_notice.agentStartedAt = millisecondsNow();
        folder.post(m_notice);
        report(step);
    }

    bool judgeAgain()
    {
        m_watch.refresh();
        if (!m_watch.verdict())
            return end(jobNotReady, m_watch.verdict().error());
        m_job = *m_watch.verdict();
        m_cardDigest = m_watch.cardDigest();
        m_policyDigest = m_watch.policyDigest();
        m_notice = {.card = m_checkRequest.paths.front(), .startedAt = millisecondsNow()};
        return true;
    }

    bool chooseRunner()
    {
        if (const auto planned = runnerForJob(m_job, m_request.runner); !planned)
            return end(jobNotReady, planned.error());
        // It may have waited long for its turn.
        if (!judgeAgain())
            return false;
        const auto runner = runnerForJob(m_job, m_request.runner);
        if (!runner)
            return end(jobNotReady, runner.error());
        m_runner = *runner;
        m_result.runner = m_notice.runner = m_runner->name;
        m_notice.endpoint = m_runner->endpoint;
        m_notice.budgets = budgetsOf(m_job);
        report(RunStep::Preparing);

        if (const auto items = awaitingConsent(*m_job.policy, m_runner, Acceptance(m_watch.root())); !items.empty())
            return giveUp(runnerNotAccepted, concat(items.front().title,
                                                    " is new or has changed; read and accept it with `jobgate trust`"));
        auto key = keyFor(*m_runner, m_request.keys, &m_progress.cancelled);
        if (!key)
            return giveUp(runnerHasNoKey, key.error().message);
        m_key = std::move(*key);
        return true;
    }

    Result<Done> checkCard()
    {
        const std::lock_guard lock(m_watchMutex);
        // An editor or git may be half-way through saving the same text.
        if (m_watch.refresh() && !m_watch.checkStillHolds(m_cardDigest, m_policyDigest)) {
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
            m_watch.refresh();
        }
        auto holds = m_watch.checkStillHolds(m_cardDigest, m_policyDigest);
        const Runner* now = holds ? runnerNamed(*m_watch.verdict()->policy, m_runner->name) : m_runner;
        if (!now || !now->covers(*m_runner))
            return Error{"The card no longer holds under today's policy: its runner has changed"};
        return holds;
    }

    bool runInItsFolder()
    {
        const auto workspace = EvidenceWorkspace::open(m_checkRequest);
        if (!workspace)
            return giveUp(jobCouldNotRun, workspace.error().message);
        m_workspace = *workspace;
        const auto folder = RunFolder::claim(m_checkRequest.paths.front());
        if (const auto cleared = folder ? finishEarlierRun(*folder) : folder.error(); !cleared)
            return giveUp(jobCouldNotRun, cleared.error().message);
        // An agent that has finished is not paid for twice.
        if (!m_request.onlyFinishes && m_result.outcome != runFinished && !runAgent(*folder))
            folder->remove();
        return true;
    }

    /// Returns whether the folder holds work that no packet has.
    bool runAgent(const RunFolder& folder)
    {
        begin(RunStep::Preparing, folder);
        auto saving = std::async([this] { return saveStart(*m_workspace, m_job); });
        if (const auto testable = checkTestCanStart(m_job, m_workspace->git(), m_workspace->repository()); !testable)
            return giveUp(jobCouldNotRun, testable.error().message);
        auto files = copyForAgent(m_job, *m_workspace, folder);
        const auto start = saving.get();
        if (!start)
            return giveUp(jobCouldNotRun, start.error().message);
        if (!files)
            return files.error().notReady ? end(jobNotReady, {files.error().message})
                                          : giveUp(jobCouldNotRun, concat("its files cannot be copied into ",
                                                                          folder.path.parent_path().native(), ": ",
                                                                          files.error().message));

        // The test will need a sandbox too, and nothing may leave for a job that cannot be finished.
        if (const auto fault = m_runner->agent == "sketch" ? findSandboxFault() : std::nullopt)
            return giveUp(machineHasNoSandbox, messageFor(*fault));
        AgentRun agent(
            {m_job, *m_runner, m_key, m_workspace->git(), folder, std::move(*files), [this] { return checkCard(); }});
        if (const auto prepared = agent.prepare(); !prepared)
            return giveUp(prepared.error().isProgramMissing ? jobCouldNotRun : machineHasNoSandbox,
                          prepared.error().message);
        RunNote note{std::filesystem::weakly_canonical(m_checkRequest.paths.front()),
                     m_cardDigest,
                     {m_runner->name, m_runner->command.empty() ? m_runner->agent : commandLine(m_runner->command),
                      m_runner->endpoint, m_runner->model, m_runner->toolchains, std::string(runInterrupted),
                      "The run was interrupted: Jobgate was ended before the agent was"},
                     *start};
        if (const auto noted = folder.writeNote(note); !noted)
            return giveUp(jobCouldNotRun, noted.error().message);

        begin(RunStep::Agent, folder);
        const AgentEnding ending = agent.run(m_progress, [this](const RequestTotals& totals) {
            m_result.totals = totals;
            report(RunStep::Agent);
        });
        end(ending.outcome, {ending.reason});
        note.record.outcome = ending.outcome;
        note.record.reason = ending.reason;
        note.answer = ending.answer;
        auto packet = writePacket(folder, std::move(note), &agent);
        if (packet) {
            m_result.packet = std::move(*packet);
            return false;
        }
        giveUp(jobCouldNotRun, concat("Its packet could not be written: ", packet.error().message,
                                      ". The work and the log are kept, and running the card again writes it first"));
        return true;
    }

    /// Nothing if the run left nothing to record.
    Result<std::optional<Verification>> writePacket(const RunFolder& folder, RunNote note, const AgentRun* agent)
    {
        const auto logText = readFile(folder.log(), maxTestOutputBytes);
        const auto log = readRequestLog(logText ? *logText : "");
        m_result.totals = log ? totalsOf(*log) : RequestTotals();
        begin(RunStep::Testing, folder);

        makeAccessible(folder.copy());
        const auto sent = readBundleManifest(folder.sent());
        auto edits = sent ? takeEdits(*m_workspace, m_job,
                                      {folder.copy(), m_workspace->git().prefix, *sent, folder.sent(), note.start})
                          : sent.error();
        if (agent) {
            note.record.madeUpValues = agent->valuesMadeUpIn(edits ? edits->diff : "");
            // Where this fails, a later packet would call the run interrupted, which is the safe side.
            std::ignore = folder.writeNote(note);
        }
        if (!edits)
            return edits.error();
        if (log && !m_result.totals.anyLeft() && edits->diff.empty() &&
            isOneOf(note.record.outcome, {agentFailed, runInterrupted}))
            return std::optional<Verification>();

        const PacketRequest request{.card = m_job.path,
                                    .given = {.changesLeftOut = std::move(edits->leftOut)},
                                    .test = TestOptions{.timeLimit = m_request.testTimeLimit},
                                    .diff = std::move(edits->diff),
                                    .agent = AgentsRun{std::move(note.record), std::move(note.start),
                                                       logText ? *logText : "", std::move(note.answer)},
                                    .sent = hashesByPath(*sent)};
        auto made = makePacket(*m_workspace, m_job, request, m_progress);
        if (!made)
            return Error{made.error().failure.message};
        std::ranges::move(made->notes, std::back_inserter(m_result.notes));
        Verification packet = verifyPacket(*m_workspace, openPacket(made->folder, m_workspace->root()));
        noteHowToTest(packet);
        return std::optional(std::move(packet));
    }

    /// Giving the card a test makes the packet stale, which looks like having to pay for the agent again.
    void noteHowToTest(const Verification& packet)
    {
        const Subject* diff = packet.packet.manifest.subject(Part::Diff);
        if (!diff || packet.changedFiles.empty() || !packet.command.empty())
            return;
        m_result.notes.push_back(
            concat("To keep this work, give the card a `test`, and then run `",
                   commandLine({"jobgate", "packet", "run", m_job.path, "--diff", childPath(packet.path, diff->name),
                                "--remote-calls", concat(m_result.totals.requests)}),
                   "`"));
    }

    /// Writes the packet of a run of this card that was killed, or could not write it.
    Result<Done> finishEarlierRun(const RunFolder& folder)
    {
        const auto note = folder.note();
        if (m_request.onlyFinishes)
            end(runInterrupted, {note ? note->record.reason : "No run of this card is left to finish"});
        if (!note) {
            folder.remove();
            return Done{};
        }
        if (note->cardDigest != m_cardDigest) {
            const auto aside = folder.setAside();
            if (aside)
                m_result.notes.push_back("An earlier run was interrupted, and has no packet since the card has "
                                         "changed. Its log and its work are in " +
                                         aside->native());
            return aside ? Result<Done>(Done{}) : aside.error();
        }
        if (m_request.onlyFinishes) {
            m_notice.runner = note->record.runner;
            m_notice.endpoint = note->record.endpoint;
        }
        auto packet = writePacket(folder, *note, nullptr);
        if (!packet)
            return Error{concat("the packet of an earlier run cannot be written: ", packet.error().message,
                                ". To give that run up, remove ", folder.path.native())};
        folder.remove();
        if (note->record.outcome == runFinished) {
            m_result.runner = note->record.runner;
            m_result.outcome = runFinished;
            m_result.packet = std::move(*packet);
            m_result.notes.emplace_back("The agent had finished in an earlier run, so it was not run again");
        } else if (m_request.onlyFinishes) {
            m_result.runner = note->record.runner;
            m_result.outcome = note->record.outcome;
            m_result.packet = std::move(*packet);
        } else if (*packet) {
            m_result.totals = {};
            m_result.notes.push_back(concat("An earlier run was interrupted; its packet is ", quote((*packet)->path)));
        }
        return Done{};
    }

    std::size_t m_index;
    const RunRequest& m_request;
    const Progress& m_progress;
    CheckRequest m_checkRequest;
    std::mutex m_watchMutex;
    CardWatch m_watch;
    /// As it was when the run began.
    Verdict m_job;
    std::string m_cardDigest;
    std::string m_policyDigest;
    const Runner* m_runner = nullptr;
    std::string m_key;
    std::shared_ptr<const EvidenceWorkspace> m_workspace;
    RunNotice m_notice;
    JobOutcome m_result;
};

} // namespace

bool JobOutcome::wentWell() const
{
    return outcome == runFinished && packet && packet->status <= PacketStatus::Attested && !packet->rejection();
}

JobOutcome outcomeOfBroken(const CheckRequest& member, const Failure& failure)
{
    return {.card = ".",
            .outcome = std::string(jobCouldNotRun),
            .trouble = {reportOfBroken(member, failure)->jobs.front().why()},
            .couldNotRun = true,
            .repository = member.repository};
}

std::vector<JobOutcome> runJobs(std::span<const RunPlan> plans, const RunRequest& request, const Progress& progress)
{
    std::vector<std::pair<const RunPlan*, const Verdict*>> jobs;
    for (const RunPlan& plan : plans) {
        for (const Verdict& job : plan.jobs)
            jobs.emplace_back(&plan, &job);
    }
    std::vector<JobOutcome> outcomes(jobs.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t i = next++; i < outcomes.size(); i = next++) {
            const auto [plan, job] = jobs[i];
            outcomes[i] = JobRun(*plan, *job, i, request, progress).run();
            outcomes[i].repository = job->repository;
            request.onOutcome(i, outcomes[i]);
        }
    };
    {
        // Jobs mostly wait for a model, so they do not count against the threads that are kept for computing.
        std::vector<std::jthread> others;
        while (others.size() + 1 < std::min(request.atOnce, outcomes.size()))
            others.emplace_back(work);
        work();
    }
    return outcomes;
}

} // namespace jobgate
