#include "report/formats/text_report.h"

#include "base/text.h"
#include "base/well_known.h"
#include "report/finding_text.h"
#include "report/markup/blocks.h"
#include "report/markup/widths.h"

#include <ostream>

namespace jobgate {
namespace {

constexpr std::size_t lineWidth = 100;
constexpr std::size_t mostJobsNamed = 40;
constexpr std::size_t mostFilesNamed = 8;

/// An indented, wrapped list of names.
void appendNames(std::string& out, const std::vector<std::string>& names, std::size_t total)
{
    std::string line;
    const auto add = [&](const std::string& name) {
        if (!line.empty() && columnsOf(line) + columnsOf(name) > lineWidth - 7) {
            out += concat("    ", line, ",\n");
            line.clear();
        }
        line += concat(line.empty() ? "" : ", ", name);
    };
    std::ranges::for_each(names, add);
    if (total > names.size())
        add(concat("and ", total - names.size(), " more"));
    out += concat("    ", line, "\n");
}

void appendRepositories(std::string& out, const Reports& report, Style style)
{
    std::size_t width = 0;
    for (const std::string& name : report.names)
        width = std::max(width, columnsOf(printable(name)));
    for (std::size_t i = 0; i < report.names.size(); ++i) {
        const Report& part = *report.parts[i];
        std::vector<std::string> counts;
        for (const Status status : allStatuses) {
            if (part.summary.count(status) > 0)
                counts.push_back(style(toneOf(status), concat(part.summary.count(status), " ", nameOf(status))));
        }
        if (isBroken(part) || counts.empty())
            counts = {isBroken(part) ? style(Tone::Bad, "not checked") : style(Tone::Dim, "no open job")};
        out += concat(i == 0 ? "\n" : "", style(Tone::Strong, padded(printable(report.names[i]), width)), "  ",
                      joined(counts, ", "), "\n");
    }
}

void appendGroup(std::string& out, const Reports& report, Status status, std::optional<Venue> venue, Style style)
{
    std::vector<std::string> names;
    std::size_t total = 0;
    for (const Verdict* job : report.jobs) {
        if (job->status == status && job->venue == venue && total++ < mostJobsNamed)
            names.push_back(printable(job->fullId()));
    }
    if (total == 0)
        return;
    const std::string where =
        venue ? concat(style(Tone::Strong, labelOf(*venue)), " ", style(Tone::Dim, concat("(", nameOf(*venue), ")")))
              : concat(style(Tone::Strong, "Free host"), " ", style(Tone::Dim, "(no route section, so no files)"));
    out += concat(where, ": ", style(toneOf(status), concat(total, " ", nameOf(status))), "\n");
    appendNames(out, names, total);
}

void appendSkipped(std::string& out, const Reports& report, Style style)
{
    if (report.skipped.empty())
        return;
    // A file that lies among the cards is the likeliest to have been meant as one.
    std::vector<std::string> names;
    for (const bool amongCards : {true, false}) {
        for (const SkippedFile& file : report.skipped) {
            if (names.size() < mostFilesNamed && isInJobFolder(file.path) == amongCards)
                names.push_back(concat(printable(file.path), " (", file.reason, ")"));
        }
    }
    out += concat(style(Tone::Strong, "Skipped"), ": ", counted(report.skipped.size(), "file"), "\n");
    appendNames(out, names, report.skipped.size());
}

void appendWithheld(std::string& out, const Reports& report, Style style)
{
    const auto withheld = pathsWithheld(report.jobs);
    if (withheld.empty())
        return;
    std::vector<std::string> names;
    for (const auto& [path, state] : withheld) {
        if (names.size() < mostFilesNamed)
            names.push_back(concat(printable(path), " (", folded(labelOf(state)), ")"));
    }
    out += concat(style(Tone::Strong, "Withheld"), ": ", counted(withheld.size(), "file"), "\n");
    appendNames(out, names, withheld.size());
}

} // namespace

void writeTextReport(std::ostream& out, const Reports& report, Style style)
{
    writeInBlocks(out, report.jobs.size(), [&](std::string& text, std::size_t i) {
        const Verdict& job = *report.jobs[i];
        if (job.findings.empty())
            return;
        text += concat(style(toneOf(job.status), nameOf(job.status)), " ", style(Tone::Strong, printable(job.fullId())),
                       "\n");
        appendFindings(text, job, style);
        text += '\n';
    });
    std::string summary;
    for (const Status status : allStatuses) {
        for (const Venue venue : allVenues)
            appendGroup(summary, report, status, venue, style);
        appendGroup(summary, report, status, std::nullopt, style);
    }
    appendWithheld(summary, report, style);
    appendSkipped(summary, report, style);
    if (!report.closed.empty())
        summary += concat(style(Tone::Strong, "Closed"), ": ", counted(report.closed.size(), "job"), "\n");
    appendRepositories(summary, report, style);
    if (report.cardCount() > 0)
        summary += concat("\n", style(Tone::Strong, headline(report.summary)), "\n");
    out << summary;
}

} // namespace jobgate
