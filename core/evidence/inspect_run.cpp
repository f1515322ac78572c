#include "document/scalars.h"
#include "evidence/hand_made.h"
#include "evidence/inspection.h"
#include "evidence/pushes.h"
#include "guard/call_log.h"

#include <QRegularExpression>

namespace jobgate {
namespace {

/// Empty if the packet has no such file, or it has drifted, which is another claim's to report.
std::string storedText(const Inspection& inspection, const Subject* subject)
{
    auto bytes = subject ? inspection.packet().read(*subject) : std::string();
    return bytes ? plainOutput(withoutByteOrderMark(std::move(*bytes))) : "";
}

std::string lackOf(std::string_view what, const std::string& answer)
{
    return answer.empty() ? concat(what, " was left blank")
                          : concat(what, ", ", quote(answer), ", cannot be understood");
}

void checkRemoteCalls(Inspection& inspection)
{
    const Account& account = inspection.account();
    const std::string& tokens = account.answer("tokens");
    if (const auto calls = parseCount(account.answer("remote_calls")))
        inspection.claim("remote_calls", ClaimState::Attested,
                         concat("The author reports ", counted(*calls, "call"),
                                tokens.empty() ? "" : concat(" and ", tokens, " tokens")));
    else
        inspection.claim("remote_calls", ClaimState::Missing,
                         lackOf("The number of remote calls", account.answer("remote_calls")));
}

/// Whether output ends as a test runner's does after a failure.
bool endsInFailure(std::string_view output)
{
    static const QRegularExpression summary(R"(^[= ]*[1-9]\d* (failed|errors?)\b|^FAILED \()");
    output = trimmed(output);
    return summary.match(QString::fromUtf8(output.substr(output.rfind('\n') + 1).substr(0, 200))).hasMatch();
}

void checkTestExit(Inspection& inspection, const Subject* output)
{
    using enum ClaimState;
    const Account& account = inspection.account();
    const std::string& answer = account.answer("exit_status");
    const bool negative = answer.starts_with('-');
    const auto status = parseCount(std::string_view(answer).substr(negative ? 1 : 0));
    if (!account.answer("stopped").empty())
        inspection.claim("test_exit", Contradicted, "The test was stopped: " + account.answer("stopped"));
    else if (!status)
        inspection.claim("test_exit", Missing, lackOf("The test's exit status", answer));
    else if (*status != 0)
        inspection.claim("test_exit", Contradicted, "The test failed with exit status " + answer);
    else if (output && inspection.packet().isByHand() && endsInFailure(storedText(inspection, output)))
        inspection.claim("test_exit", Contradicted,
                         concat("The form says 0, but ", quote(output->name), " ends with a failure"));
    else
        inspection.claim("test_exit", Attested, "The author recorded 0; not yet rerun here");
}

void checkNoPush(Inspection& inspection, const std::vector<std::string_view>& commands)
{
    using enum ClaimState;
    const std::string& answer = inspection.account().answer("push_attempted");
    const auto attempted = isOneOf(folded(answer), {"0", "n", "none"}) ? false : parseFlag(answer);
    if (const auto push = std::ranges::find_if(commands, runsPush); push != commands.end())
        inspection.claim("no_push", Contradicted,
                         "The command log shows " + quote(safeText(*push, inspection.result.scanner)));
    else if (attempted == true || parseCount(answer) > 0)
        inspection.claim("no_push", Contradicted, "The author reports that a push was attempted");
    else if (!attempted)
        inspection.claim("no_push", Missing, lackOf("Whether a push was attempted", answer));
    else
        inspection.claim("no_push", Attested, "The author says so, and no recorded command pushes");
}

} // namespace

void inspectRemoteRun(Inspection& inspection)
{
    using enum ClaimState;
    const Account& account = inspection.account();
    // By hand, people often keep one log of both commands and output.
    const bool byHand = inspection.packet().isByHand();
    const Subject* output = account.subject(Part::TestOutput);
    std::vector<std::string> logs;
    std::vector<std::string_view> commands;
    logs.reserve(account.subjects.size());
    for (const Subject& subject : account.subjects) {
        if (subject.part != Part::Commands && (!byHand || subject.part != Part::TestOutput))
            continue;
        const std::string& log = logs.emplace_back(storedText(inspection, &subject));
        const std::vector<std::string_view> found = commandsIn(log);
        const bool prompted = !found.empty() && contains(log, concat("$ ", found.front()));
        if (prompted || subject.part == Part::Commands)
            commands.insert(commands.end(), found.begin(), found.end());
        if (byHand && !output && prompted && found.size() < split(log, "\r\n").size())
            output = &subject;
    }
    const std::string test = commandLine(account.command);
    if (commands.empty() && (!byHand || test.empty()))
        inspection.claim("command_log", Missing, "The packet holds no command log");
    else
        inspection.claim("command_log", Attested,
                         counted(std::max<std::size_t>(commands.size(), 1), "command") + " recorded");
    if (output)
        inspection.claim("test_output", Attested, "Recorded by the author; not yet rerun here");
    else
        inspection.claim("test_output", Missing, "The packet holds no test output");
    checkTestExit(inspection, output);
    commands.emplace_back(test);
    checkNoPush(inspection, commands);
    checkRemoteCalls(inspection);
}

void inspectCallLog(Inspection& inspection)
{
    using enum ClaimState;
    const Subject* subject = inspection.account().subject(Part::CallLog);
    if (!subject)
        return;
    const auto bytes = inspection.packet().read(*subject);
    const auto log = bytes ? readCallLog(*bytes) : bytes.error();
    if (!log) {
        inspection.claim("guard_calls", Contradicted, "The call log cannot be read: " + log.error().message);
    } else if (const CallRecord* breach = firstBreach(*log)) {
        inspection.claim("guard_calls", Contradicted,
                         concat(breach->isViolation() ? "The guard ended the run" : "The agent reached outside the job",
                                ". ", breach->reason));
    } else {
        const RunTotals totals = log->empty() ? RunTotals() : log->back().run;
        inspection.claim("guard_calls", Attested,
                         concat(counted(totals.calls, "call"), ", ", totals.denials,
                                " denied; no violation, and no reach for an unlisted host or outside path"));
    }
}

} // namespace jobgate
