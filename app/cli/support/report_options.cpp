#include "cli/support/report_options.h"

#include "base/text.h"
#include "cli/reference/outline_of.h"
#include "scan/masking/mask.h"

namespace jobgate::cli {
void ReportOptions::addOptionsTo(CLI::App& app)
{
    const std::string path = commandPath(app);
    command = path.substr(path.find(' ') + 1);
    app.add_option("--format", format, "The report's format; by default text")->type_name("NAME")->check(oneOf(kinds));
    app.add_option("--output", output, "Write the report to this file, in place of standard output")
        ->type_name("FILE")
        ->check(notEmpty());
}

Reporter::Reporter(const ReportOptions& options, CheckRequest request, const Session& session)
    : m_options(options),
      m_kind(*std::ranges::find(options.kinds, options.format, &FormatKind::name)),
      m_request(std::move(request)),
      m_session(session)
{
}

int Reporter::fail(const Failure& failure) const
{
    deliverFailure(failure);
    return m_session.fail(failure);
}

void Reporter::deliverFailure(const Failure& failure) const
{
    if (!m_kind.writeFailure)
        return;
    FindingSet set(m_options.command, nearestScope(m_request).root, failure.findings);
    set.outcome = printable(maskedName(failure.message, m_session.scanner));
    set.failed = true;
    send([&](std::ostream& out, Style /*style*/) { m_kind.writeFailure(out, set); }, couldNotRun);
}

int Reporter::send(const WriteOutput& write, int status) const
{
    const Result<Done> written = sendOutput(write, m_options.output, m_request, m_session);
    return written ? status : m_session.fail({written.error().message});
}

} // namespace jobgate::cli
