#include "base/replacing.h"
#include "base/text.h"
#include "report/finding_text.h"
#include "report/formats/writers.h"
#include "report/markup/blocks.h"

#include <ostream>

namespace jobgate {
namespace {

/// `text` is printable, so it holds no line end that could start a command of its own.
std::string workflowMessage(std::string_view text)
{
    return withReplacements(text, {{"%", "%25"}});
}

std::string workflowProperty(std::string_view text)
{
    return withReplacements(printable(text), {{"%", "%25"}, {":", "%3A"}, {",", "%2C"}});
}

} // namespace

void writeGithubAnnotations(std::ostream& out, const FindingSet& set)
{
    // GitHub annotates this many of each severity, and only logs the rest.
    constexpr std::ptrdiff_t mostAnnotated = 10;
    if (const auto errors = std::ranges::count_if(set.findings, &Finding::isError); errors > mostAnnotated)
        out << concat("::notice title=jobgate ", set.command, "::Only ", mostAnnotated, " of the ", errors,
                      " errors are shown as annotations. This step's log has them all.\n");
    writeInBlocks(out, set.findings.size(), [&](std::string& text, std::size_t i) {
        const Finding& finding = *set.findings[i];
        const Position position = finding.place.positionInFile();
        text += concat("::", finding.severity == Severity::Waived ? "notice" : nameOf(finding.severity),
                       " file=", workflowProperty(set.pathOf(finding.place)), ",line=", position.line,
                       ",col=", position.column, ",title=", finding.rule->name,
                       "::", workflowMessage(wholeMessage(finding)), "\n");
    });
    if (set.failed)
        out << concat("::error title=jobgate ", set.command, "::", workflowMessage(set.outcome), "\n");
}

} // namespace jobgate
