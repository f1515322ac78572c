#include "report/status/status_report.h"

#include "base/json_writer.h"
#include "base/text.h"
#include "gates/verdict/verdict_json.h"
#include "policy/policy.h"
#include "report/markup/blocks.h"
#include "report/markup/json_text.h"
#include "report/markup/widths.h"
#include "scan/masking/mask.h"
#include "sprint/run_plan.h"

#include <ostream>

namespace jobgate {
namespace {

/// So that one long title does not push every other line's note off the screen.
constexpr std::size_t widestColumn = 44;

Tone toneOfStage(const StagedJob& staged)
{
    if (staged.progress.stage == Stage::Open)
        return staged.job->needsFixing() ? toneOf(staged.job->status) : Tone::Dim;
    return std::array{Tone::Dim, Tone::Accent, Tone::Warn, Tone::Home, Tone::Good, Tone::Good}.at(
        static_cast<std::size_t>(staged.progress.stage));
}

/// The command for its next step, or else its packet.
std::string nextStepText(const StagedJob& staged)
{
    const Verdict* job = staged.job;
    const JobProgress& progress = staged.progress;
    const auto typed = [&](const std::string& path) {
        return safeText(commandLine({pathAmong(job->repository, path)}), job->policy->scanner());
    };
    const std::string packet = progress.packet.empty() ? "" : "; " + typed(progress.packet);
    if (progress.next == NextStep::Review)
        return concat("; jobgate packet review ", typed(progress.packet), " --key KEY --approve or --reject");
    if (progress.next == NextStep::MakeBranch)
        return "; jobgate apply " + typed(progress.packet);
    if (progress.next == NextStep::Close)
        return "; jobgate close " + typed(job->path);
    if (progress.stage != Stage::Open && progress.stage != Stage::NeedsWork)
        return progress.stage == Stage::Running ? "" : packet;
    if (job->needsFixing() && !job->isBrokenRepository())
        return concat(packet, "; jobgate explain ", typed(job->path));
    return job->runners.empty() || whyNotRunnable(*job) ? packet : concat(packet, "; jobgate run ", typed(job->path));
}

/// Printable text, cut or padded to a number of columns.
std::string fitted(std::string text, std::size_t width)
{
    if (columnsOf(text) <= width)
        return padded(text, width);
    std::size_t end = 0;
    for (std::size_t next = 1; next < text.size(); ++next) {
        if (isContinuationByte(text[next]))
            continue;
        if (columnsOf(std::string_view(text).substr(0, next)) >= width)
            break;
        end = next;
    }
    return padded(text.replace(end, text.size(), "…"), width);
}

} // namespace

void writeStatusText(std::ostream& out, const SprintStatus& status, Style style)
{
    std::vector<StagedJob> jobs = status.jobs;
    sortNaturally(jobs);
    std::ranges::stable_sort(jobs, {}, [](const StagedJob& staged) { return staged.progress.stage; });
    const auto cellsOf = [](const Verdict& job) {
        return std::array{std::string(job.isClosed() ? "" : nameOf(job.status)),
                          printable(job.repository),
                          printable(job.ticket),
                          printable(job.name()),
                          printable(job.owner),
                          printable(job.sprint)};
    };
    std::array<std::size_t, 6> widths{};
    for (const StagedJob& staged : jobs) {
        std::ranges::transform(widths, cellsOf(*staged.job), widths.begin(), [](std::size_t most, const auto& cell) {
            return std::max(most, std::min(columnsOf(cell), widestColumn));
        });
    }
    writeInBlocks(out, jobs.size(), [&](std::string& text, std::size_t i) {
        text += style(toneOfStage(jobs[i]), padded(nameOf(jobs[i].progress.stage), nameOf(Stage::NeedsWork).size()));
        const auto cells = cellsOf(*jobs[i].job);
        for (std::size_t column = 0; column < cells.size(); ++column)
            text += widths.at(column) == 0 ? "" : "  " + fitted(cells.at(column), widths.at(column));
        text += concat("  ", style(Tone::Dim, jobs[i].progress.note + nextStepText(jobs[i])), "\n");
    });
    out << "\n" << style(Tone::Strong, countStages(jobs).headline()) << "\n";
}

void writeStatusJson(std::ostream& out, const SprintStatus& status)
{
    const StageCounts counts = countStages(status.jobs);
    std::string summary;
    JsonWriter tally(summary);
    tally.object([&] {
        for (const Stage stage : allStages)
            tally.member(nameOf(stage), counts.count(stage));
    });
    out << "{\"version\": 1,\n \"summary\": " << summary << ",\n \"jobs\": [";
    writeJsonItems(out, status.jobs.size(), [&](JsonWriter& json, std::size_t i) {
        const Verdict& job = *status.jobs[i].job;
        const JobProgress& progress = status.jobs[i].progress;
        json.object([&] {
            writeJobNames(json, job);
            json.member("status", statusNameOf(job));
            json.member("stage", nameOf(progress.stage));
            json.member("note", progress.note);
            json.memberIfAny("packet", masked(progress.packet, job.policy->scanner()));
            if (progress.closing != Closing::None)
                json.member("merged", progress.closing == Closing::Merged);
        });
    });
    out << "]}\n";
}

} // namespace jobgate
