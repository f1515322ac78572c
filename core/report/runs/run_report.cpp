#include "report/runs/run_report.h"

#include "base/replacing.h"
#include "evidence/format/parts.h"
#include "report/markup/json_text.h"
#include "report/markup/widths.h"
#include "report/packets/packet_report.h"

namespace jobgate {
namespace {

constexpr std::size_t outcomeWidth = 13;
constexpr std::array examinationStates{"ok", "note", "broken"};

std::string totalsText(const RequestTotals& totals)
{
    return concat(counted(totals.requests, "request"), ", ", counted(totals.toolCalls, "tool call"),
                  totals.tokens > 0 ? ", " + countedInGroups(totals.tokens, "token") : "");
}

std::string outcomeWord(const JobOutcome& job, const Style& style)
{
    const auto word = [&](Tone tone, std::string_view text) { return style(tone, padded(text, outcomeWidth)); };
    if (job.couldNotRun)
        return word(Tone::Bad, "cannot run");
    if (job.outcome == runFinished)
        return word(job.wentWell() ? Tone::Good : Tone::Warn, "finished");
    if (job.outcome == jobNotReady)
        return word(Tone::Warn, "not ready");
    if (job.outcome == runInterrupted)
        return word(Tone::Warn, "interrupted");
    return word(Tone::Bad, job.outcome == agentFailed ? "agent failed" : "stopped");
}

std::string endOfFailedTest(const Verification& packet, const std::string& indent, const Style& style)
{
    constexpr std::size_t linesShown = 10;
    const PacketManifest& manifest = packet.packet.manifest;
    const Subject* subject = manifest.subject(Part::TestOutput);
    const auto output = subject && manifest.answer("exit_status") != "0" ? readPart(packet, subject->name) : Error();
    if (!output || output->lineCount() == 0)
        return {};
    std::string text = concat(indent, "The end of ", packet.path, "/", subject->name, ":\n");
    for (std::size_t i = output->lineCount() - std::min(linesShown, output->lineCount()); i < output->lineCount(); ++i)
        text += concat(indent, style(Tone::Dim, "| " + output->line(i)), "\n");
    return text;
}

std::string packetLines(const JobOutcome& job, const std::string& indent, const Style& style)
{
    constexpr std::size_t mostNamed = 5;
    const Verification& packet = *job.packet;
    const bool isSound = packet.status <= PacketStatus::Attested;
    std::string text =
        concat(indent, "Packet ", style(Tone::Strong, pathAmong(printable(job.repository), packet.path)), ": ",
               packet.changedFiles.empty() ? "no file changed" : changeTally(packet),
               isSound ? "; its test passed." : concat("; ", style(Tone::Warn, nameOf(packet.status)), "."), "\n");
    for (const Claim& claim : packet.claims) {
        // The run's own ending has been given, and a test that did not run is one fact, not three.
        const bool isRepeat = (claim.id == ClaimId("agent_run") && job.outcome != runFinished) ||
                              (claim.id == ClaimId("test_exit") && !packet.packet.manifest.test);
        if ((claim.state >= ClaimState::Missing && !isRepeat) || claim.id == ClaimId("made_up_values"))
            text += concat(indent, claim.detail, ".\n");
    }
    if (const PacketReview* rejection = packet.rejection())
        text += concat(indent, quote(rejection->reviewer), " has rejected the same diff in ", quote(rejection->madeIn),
                       ".\n");
    text += endOfFailedTest(packet, indent, style);
    if (const std::size_t withheld = packet.packet.manifest.withheld.size(); withheld > 0)
        text += concat(indent, counted(withheld, "file was", "files were"), " withheld from the agent; ",
                       quote("jobgate explain " + pathAmong(job.repository, job.card)), " says why.\n");
    const std::vector<OmittedFile>& leftOut = packet.packet.manifest.changesLeftOut;
    for (const OmittedFile& file : std::span(leftOut).first(std::min(mostNamed, leftOut.size())))
        text += concat(indent, "Left out ", safeQuote(file.path, packet.scanner), ": ",
                       safeText(file.reason, packet.scanner), ".\n");
    if (leftOut.size() > mostNamed)
        text += concat(indent, "The packet names ", leftOut.size() - mostNamed, " more.\n");
    return text;
}

void writeRunOutcome(JsonWriter& json, const JobOutcome& job)
{
    json.memberIfAny("repository", job.repository);
    json.member("card", job.card);
    writeTextOrNull(json, "runner", job.runner);
    json.member("outcome", job.outcome);
    writeTextOrNull(json, "reason", job.trouble.message);
    writeTextOrNull(json, "packet", job.packet ? job.packet->path : "");
    writeTextOrNull(json, "packet_status", job.packet ? nameOf(job.packet->status) : "");
    json.member("requests", job.totals.requests);
    json.member("tool_calls", job.totals.toolCalls);
    json.member("tokens", job.totals.tokens);
    json.key("notes").array(job.notes, [&](const std::string& note) { json.value(note); });
}

} // namespace

std::string standingText(const std::string& card, const RunStanding& standing, std::chrono::seconds elapsed)
{
    constexpr std::array steps{"preparing", "working", "testing", "recorded"};
    const auto seconds = elapsed.count() % 60;
    return concat(padded(steps.at(static_cast<std::size_t>(standing.step)), outcomeWidth), elapsed.count() / 60,
                  seconds < 10 ? ":0" : ":", seconds, "  ", totalsText(standing.totals), "  ", printable(card), "  ",
                  printable(standing.runner));
}

std::string cautionText(const std::string& card, const std::string& caution, const Style& style)
{
    return concat(style(Tone::Warn, padded("warning", outcomeWidth)), printable(card), "  ", caution, ".\n");
}

std::string outcomeText(const JobOutcome& job, const Style& style)
{
    const std::string indent(outcomeWidth, ' ');
    const bool hasStarted = job.packet || job.outcome == agentFailed;
    std::string text =
        concat(outcomeWord(job, style), style(Tone::Strong, printable(pathAmong(job.repository, job.card))),
               hasStarted ? style(Tone::Dim, concat("  ", job.runner, ", ", totalsText(job.totals))) : "", "\n");
    if (!job.trouble.message.empty())
        text += concat(indent, job.trouble.message, ".\n");
    if (job.packet)
        text += packetLines(job, indent, style);
    for (const std::string& note : job.notes)
        text += concat(indent, style(Tone::Dim, note + "."), "\n");
    return text;
}

std::string runsSummaryText(const std::vector<JobOutcome>& jobs, const std::vector<SkippedJob>& skipped,
                            const Style& style)
{
    constexpr std::size_t mostClosedNamed = 3;
    const auto count = [&](SkippedJob::Cause cause) -> std::size_t {
        return std::ranges::count(skipped, cause, &SkippedJob::cause);
    };
    const std::size_t closed = count(SkippedJob::Cause::Closed);
    const std::string label = style(Tone::Dim, padded("skipped", outcomeWidth));
    std::string text;
    for (const SkippedJob& job : skipped) {
        if (job.cause != SkippedJob::Cause::Closed || closed <= mostClosedNamed)
            text += concat(label, printable(pathAmong(job.repository, job.card)), style(Tone::Dim, "  " + job.reason),
                           "\n");
    }
    if (closed > mostClosedNamed)
        text += concat(label, closed, " closed jobs\n");
    if (jobs.size() + skipped.size() < 2)
        return text;
    const auto good = std::ranges::count_if(jobs, &JobOutcome::wentWell);
    std::vector<std::string> sums{jobs.empty() ? "No job is open"
                                               : concat(good, " of ", counted(jobs.size(), "job"),
                                                        good == 1 ? " is" : " are", " ready for review")};
    if (const std::size_t earlier = skipped.size() - closed; earlier > 0)
        sums.push_back(concat(earlier, jobs.empty() ? "" : " more", " had been run before"));
    if (const std::size_t faulty = count(SkippedJob::Cause::NeedsWork); faulty > 0)
        sums.push_back(counted(faulty, "of those needs work", "of those need work"));
    return concat(text, "\n", joined(sums, "; "), ".\n");
}

std::string runsJson(const std::vector<JobOutcome>& jobs, const std::vector<SkippedJob>& skipped)
{
    std::string text;
    JsonWriter json(text, 2);
    json.object([&] {
        json.member("version", 1);
        json.key("runs").array(jobs, [&](const JobOutcome& job) { json.object([&] { writeRunOutcome(json, job); }); });
        json.key("skipped").array(skipped, [&](const SkippedJob& job) {
            json.object([&] {
                json.memberIfAny("repository", job.repository);
                json.member("card", job.card);
                json.member("reason", job.reason);
            });
        });
    });
    return text + "\n";
}

std::string consentText(const std::vector<ConsentItem>& items, const Style& style)
{
    constexpr std::size_t labelWidth = 16;
    std::string text;
    for (const ConsentItem& item : items) {
        text += concat(style(Tone::Strong, item.title), style(Tone::Dim, "  " + item.origin), "\n");
        for (const auto& [label, value] : item.details)
            text += concat("  ", style(Tone::Dim, padded(label, labelWidth)), value, "\n");
        text += "\n";
    }
    return text;
}

std::string examinationsText(const std::vector<Examination>& found, const Style& style)
{
    constexpr std::array tones{Tone::Good, Tone::Warn, Tone::Bad};
    constexpr std::size_t stateWidth = 8;
    const std::string indent(stateWidth, ' ');
    std::string text;
    for (const Examination& one : found) {
        const auto state = static_cast<std::size_t>(one.state);
        text += concat(style(tones.at(state), padded(examinationStates.at(state), stateWidth)),
                       style(Tone::Strong, one.subject), ": ", one.finding, "\n");
        if (!one.remedy.empty())
            text += concat(indent, withReplacements(one.remedy, {{"\n", "\n" + indent}}), "\n");
    }
    return text;
}

std::string examinationsJson(const std::vector<Examination>& found)
{
    std::string text;
    JsonWriter json(text, 2);
    json.object([&] {
        json.member("version", 1);
        json.key("checks").array(found, [&](const Examination& one) {
            json.object([&] {
                json.member("subject", one.subject);
                json.member("state", examinationStates.at(static_cast<std::size_t>(one.state)));
                json.member("finding", one.finding);
                json.memberIfAny("remedy", one.remedy);
            });
        });
    });
    return text + "\n";
}

} // namespace jobgate
