#include "base/text.h"
#include "report/ci_reports.h"

#include <ostream>

namespace jobgate {
namespace {

/// `text` is printable, so it holds no line end that could start a command of its own.
std::string workflowEscaped(std::string_view text, bool isProperty)
{
    std::string escaped;
    for (const char c : text) {
        if (c == '%')
            escaped += "%25";
        else if (isProperty && (c == ':' || c == ','))
            escaped += c == ':' ? "%3A" : "%2C";
        else
            escaped += c;
    }
    return escaped;
}

} // namespace

void writeGithubAnnotations(std::ostream& out, const FindingList& findings)
{
    for (const Finding* finding : findings) {
        const Position position = finding->place.position();
        out << concat("::", finding->severity == Severity::Waived ? "notice" : nameOf(finding->severity),
                      " file=", workflowEscaped(printable(finding->place.path()), true), ",line=", position.line,
                      ",col=", position.column, ",title=", finding->rule->name,
                      "::", workflowEscaped(messageWithHelp(*finding), false), "\n");
    }
}

} // namespace jobgate
