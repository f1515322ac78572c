#include "sprint/agent_run.h"

#include "base/byte_order_mark.h"
#include "base/text.h"
#include "evidence/format/packet_folder.h"
#include "evidence/logs/plain_output.h"
#include "gateway/http/curl_library.h"
#include "runs/card_hosts.h"
#include "scan/packed/unpacking.h"
#include "sprint/agents/agent_limits.h"
#include "sprint/agents/agent_sandbox.h"
#include "sprint/agents/prompt.h"
#include "sprint/agents/sketch.h"
#include "workspace/disk_repository.h"

#include <future>

namespace jobgate {
namespace {

/// Of what an agent prints, only the end is kept.
constexpr std::size_t keptOutputBytes = std::size_t{64} << 10;

/// From the start of a line, so that no secret is cut out of the shape that it is known by.
void keepEnd(std::string& output)
{
    if (output.size() > 2 * keptOutputBytes)
        output.erase(0, std::min(output.find('\n', output.size() - keptOutputBytes), output.size()));
}

std::string lastLineOf(std::string_view output, const Scanner& scanner)
{
    const std::string text = masked(output, scanner);
    const std::string_view rest = trimmed(text);
    return rest.empty() ? "" : quote(rest.substr(rest.rfind('\n') + 1));
}

} // namespace

Result<Done> AgentRun::openGateway()
{
    const Verdict& job = m_setUp.job;
    const Runner& runner = m_setUp.runner;
    const RunBudgets budgets = budgetsOf(job);
    std::vector<std::string> cleared{promptFor(job)};
    for (const GitFile& file : m_setUp.files) {
        cleared.push_back(withoutByteOrderMark(file.bytes));
        std::ranges::move(textsPackedIn(file.bytes), std::back_inserter(cleared));
    }
    auto gateway = Gateway::open(
        {.api = *runner.api,
         .endpoint = runner.endpoint,
         .key = m_setUp.key,
         .scanner = job.policy->scanner(),
         .clearedTexts = std::move(cleared),
         .maxCalls = budgets.calls,
         .maxSeconds = budgets.seconds,
         .maxTokens = budgets.tokens,
         .log = m_setUp.folder.log(),
         .isWaived = [&](const Detection& found) { return job.policy->unwaived({found}, job.path).empty(); },
         .standingOf = [&](std::string_view tool) { return standingOfTool(job, runner, tool); },
         .mayFetch =
             [&](std::string_view address) {
                 return !judgeAddress(job, DiskRepository(m_setUp.checkout.top), address);
             },
         .checkCard = m_setUp.checkCard});
    if (!gateway)
        return gateway.error();
    m_gateway = std::move(*gateway);
    return Done{};
}

Result<Done, SandboxFailure> AgentRun::prepare()
{
    const Runner& runner = m_setUp.runner;
    const bool isProgram = runner.agent != "sketch";
    // Loading the gateway's library takes about as long as making the sandbox.
    [[maybe_unused]] const auto loading = std::async([&] { return runner.api && CurlLibrary::loaded(); });
    if (isProgram) {
        const auto launch = launchForJob(m_setUp.job, runner, m_setUp.checkout, m_setUp.folder.copy());
        if (!launch)
            return SandboxFailure{launch.error().message, true};
        if (const auto prepared = m_process.prepare(launch->sandbox, launch->command); !prepared)
            return prepared;
    }
    m_deadline = std::chrono::steady_clock::now() + std::chrono::seconds(budgetsOf(m_setUp.job).seconds);
    if (!runner.api)
        return Done{};
    const auto opened = openGateway();
    auto listener = opened && isProgram ? m_process.listenOn(gatewayPort) : Descriptor();
    if (!opened || !listener)
        return SandboxFailure{(opened ? listener.error() : opened.error()).message};
    if (isProgram) {
        m_gateway->serve(std::move(*listener));
        m_setUp.files.clear();
    }
    return Done{};
}

bool AgentRun::mayGoOn()
{
    if (std::chrono::steady_clock::now() >= m_deadline)
        m_ending = wallClockExit(budgetsOf(m_setUp.job).seconds);
    else if (const auto holds = m_setUp.checkCard(); !holds)
        m_ending = {CallCause::CardChanged, holds.error().message};
    if (m_gateway && m_ending)
        m_gateway->end(m_ending);
    if (m_gateway)
        m_ending = m_gateway->ending();
    return !m_ending;
}

std::string AgentRun::providersTrouble() const
{
    return m_gateway ? m_gateway->trouble() : "";
}

AgentEnding AgentRun::runProgram(const std::function<bool()>& goesOn)
{
    std::string output;
    const auto keep = [&](std::string_view bytes) {
        keepEnd(output += bytes);
        return true;
    };
    const ProcessResult result = m_process.run({.onOutput = keep, .mayGoOn = goesOn});
    output = plainOutput(output);
    const std::string answer = m_gateway ? m_gateway->lastAnswer() : "";
    if (result.succeeded())
        return {std::string(runFinished), "", answer.empty() ? output : answer};

    const std::string trouble = providersTrouble();
    const std::string said = lastLineOf(output, m_setUp.job.policy->scanner());
    return {std::string(agentFailed),
            concat("The agent exited with status ", result.exitStatus,
                   trouble.empty() ? concat(said.empty() ? "" : ", and said ", said) : ". " + trouble),
            result.ending == ProcessResult::Ending::Exited || answer.empty() ? output : answer};
}

AgentEnding AgentRun::runSketch(const std::function<bool()>& goesOn)
{
    if (!goesOn())
        return {};
    auto asked = std::async(std::launch::async, [this] {
        return m_gateway->ask(m_setUp.runner.model, sketchPrompt(m_setUp.job, m_setUp.files));
    });
    while (asked.wait_for(std::chrono::milliseconds(30)) != std::future_status::ready) {
        if (!goesOn())
            m_gateway->stop();
    }
    const Result<std::string> reply = asked.get();
    if (!reply)
        return {std::string(agentFailed), providersTrouble().empty() ? reply.error().message : providersTrouble()};
    const auto applied = applySketch(m_setUp.job, diffInReply(*reply), m_setUp.folder.copy() / m_setUp.checkout.prefix);
    return {std::string(applied ? runFinished : agentFailed), applied ? "" : applied.error().message, *reply};
}

AgentEnding AgentRun::run(const Progress& progress, const std::function<void(const RequestTotals&)>& onTick)
{
    bool wasInterrupted = false;
    const auto goesOn = [&] {
        onTick(m_gateway ? m_gateway->totals() : RequestTotals());
        wasInterrupted = progress.cancelled || m_setUp.folder.isAskedToStop();
        return !wasInterrupted && mayGoOn();
    };
    AgentEnding ending = m_setUp.runner.agent == "sketch" ? runSketch(goesOn) : runProgram(goesOn);
    if (!m_ending && !wasInterrupted) {
        // An agent may end between two looks at the card, or on being refused.
        m_deadline = std::chrono::steady_clock::time_point::max();
        mayGoOn();
    }
    if (m_gateway)
        m_gateway->stop();
    if (m_ending)
        return {std::string(nameOf(m_ending.cause)), m_ending.reason, std::move(ending.answer)};
    if (wasInterrupted)
        return {std::string(runInterrupted),
                std::string(m_setUp.folder.isAskedToStop() ? stoppedByHand : "The run was interrupted"),
                std::move(ending.answer)};
    return ending;
}

std::set<std::string> AgentRun::valuesMadeUpIn(std::string_view diff) const
{
    return m_gateway ? m_gateway->fingerprintsWrittenByModel(diff) : std::set<std::string>();
}

} // namespace jobgate
