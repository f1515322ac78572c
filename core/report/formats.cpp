#include "report/formats.h"

#include "report/ci_reports.h"
#include "report/job_reports.h"
#include "report/json_report.h"
#include "report/text_report.h"

namespace jobgate {
namespace {

template <auto Write>
void writeUnstyled(std::ostream& out, const Report& report, Style /*style*/)
{
    Write(out, report);
}

template <auto Write>
void writeFindingsOnly(std::ostream& out, const Report& report, Style /*style*/)
{
    FindingList findings;
    for (const Verdict& job : report.jobs) {
        for (const Finding& finding : job.findings)
            findings.push_back(&finding);
    }
    Write(out, findings);
}

} // namespace

std::span<const ReportFormat> reportFormats()
{
    static constexpr auto formats = std::to_array<ReportFormat>({
        {"text", writeTextReport},
        {"json", writeUnstyled<writeJsonReport>},
        {"sarif", writeFindingsOnly<writeSarif>},
        {"junit", writeUnstyled<writeJunit>},
        {"github", writeFindingsOnly<writeGithubAnnotations>},
        {"gitlab", writeFindingsOnly<writeGitlabQuality>},
        {"markdown", writeUnstyled<writeMarkdown>},
        {"csv", writeUnstyled<writeCsv>},
    });
    return formats;
}

} // namespace jobgate
