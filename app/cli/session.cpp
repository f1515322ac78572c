#include "cli/session.h"

#include "base/text.h"
#include "report/finding_text.h"

namespace jobgate::cli {

int Session::fail(const Failure& failure) const
{
    std::string text;
    for (const Finding& finding : failure.findings)
        appendFinding(text, finding, {}, err.style);
    err.text << concat(text, err.style(Tone::Bad, "jobgate:"), " ", failure.message, "\n");
    return couldNotRun;
}

} // namespace jobgate::cli
