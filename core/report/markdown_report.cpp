#include "base/text.h"
#include "report/job_reports.h"
#include "report/markdown_text.h"

#include <ostream>

namespace jobgate {
namespace {

/// A table ends a cell at any bar, even one inside code.
std::string tableRow(const std::vector<std::string>& cells)
{
    std::string row = "|";
    for (const std::string& cell : cells) {
        row += ' ';
        for (const char c : cell)
            row.append(c == '|' ? "\\" : "").append(1, c);
        row += " |";
    }
    return row + '\n';
}

std::string jobRow(const Verdict& job)
{
    const auto code = [](const std::string& text) { return text.empty() ? "" : fencedInline(printable(text)); };
    const auto errors = std::ranges::count_if(job.findings, &Finding::isError);
    const std::string why =
        concat(markdownOfMessage(job.why()), errors > 1 ? concat(" (and ", errors - 1, " more)") : "");
    return tableRow({code(job.id), code(job.team), std::string(job.venue ? labelOf(*job.venue) : "Free host"),
                     job.status == Status::Ready ? concat(job.filesLeaving()) : why});
}

} // namespace

void writeMarkdown(std::ostream& out, const Report& report)
{
    constexpr auto sections = std::to_array<std::pair<Status, std::string_view>>({{Status::Blocked, "Blocked"},
                                                                                  {Status::Invalid, "Invalid"},
                                                                                  {Status::Local, "Staying local"},
                                                                                  {Status::Ready, "Ready"}});
    out << "## Jobgate\n\n**" << headline(report.summary) << "**\n";
    for (const auto& [status, title] : sections) {
        if (report.summary.count(status) == 0)
            continue;
        out << concat("\n### ", title, " (", report.summary.count(status), ")\n\n",
                      tableRow({"Job", "Team", "Venue", status == Status::Ready ? "Files out" : "Why"}),
                      "|---|---|---|---|\n");
        for (const Verdict& job : report.jobs)
            out << (job.status == status ? jobRow(job) : "");
    }
    if (!report.skipped.empty())
        out << "\n" << counted(report.skipped.size(), "file was", "files were") << " skipped.\n";
}

} // namespace jobgate
