#include "base/text.h"
#include "report/job_blocks.h"
#include "report/job_reports.h"

#include <ostream>

namespace jobgate {
namespace {

std::string csvCell(std::string_view text)
{
    // A spreadsheet would run a cell that starts like a formula, quoted or not.
    std::string cell = containsAnyOf(trimmed(text).substr(0, 1), "=+-@") ? "\"'" : "\"";
    for (const char c : printable(text))
        cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

} // namespace

void writeCsv(std::ostream& out, const Report& report)
{
    out << "path,id,team,status,venue,data_class,files_leaving,rules,why\r\n";
    writeJobs(out, report.jobs, [](std::string& text, const Verdict& job) {
        std::vector<std::string_view> ruleNames;
        for (const Finding& finding : job.findings) {
            if (std::ranges::find(ruleNames, finding.rule->name) == ruleNames.end())
                ruleNames.push_back(finding.rule->name);
        }
        text += concat(csvCell(job.path), ",", csvCell(job.id), ",", csvCell(job.team), ",", nameOf(job.status), ",",
                       job.venue ? nameOf(*job.venue) : "", ",", csvCell(job.dataClass), ",", job.filesLeaving(), ",",
                       joined(ruleNames, " "), ",", csvCell(job.why()), "\r\n");
    });
}

} // namespace jobgate
