#include "cli/support/session.h"

#include "base/text.h"
#include "report/finding_text.h"

namespace jobgate::cli {

int Session::fail(const Failure& failure) const
{
    const Secrets secrets = failure.secrets ? *failure.secrets : Secrets{scanner};
    std::string text;
    for (const Finding& finding : failure.findings)
        appendFinding(text, finding, secrets, err.style);
    err.text << concat(text, err.style(Tone::Bad, "jobgate:"), " ", maskedName(failure.message, scanner), "\n");
    return couldNotRun;
}

} // namespace jobgate::cli
