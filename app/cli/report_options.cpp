#include "cli/report_options.h"

#include "base/files.h"
#include "base/text.h"
#include "cli/masking_stream.h"
#include "report/saving.h"
#include "scan/mask.h"
#include "workspace/scope.h"

#include <fstream>
#include <sstream>

namespace jobgate::cli {
namespace {

namespace fs = std::filesystem;

/// A device, a pipe or an open descriptor, none of which can be replaced by a new file.
bool isStream(const fs::path& path)
{
    std::error_code error;
    return fs::is_other(path, error) || path == "/dev/stderr" || path.native().starts_with("/dev/fd/") ||
           path.native().starts_with("/proc/self/fd/");
}

} // namespace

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
    FindingSet set(m_options.command, root(), failure.findings);
    set.outcome = printable(maskedName(failure.message, m_session.scanner));
    set.failed = true;
    send([&](std::ostream& out, Style /*style*/) { m_kind.writeFailure(out, set); }, couldNotRun);
}

int Reporter::send(const Write& write, int status) const
{
    if (isOneOf(m_options.output, {"", "-", "/dev/stdout"})) {
        write(m_session.out.text, m_session.out.style);
        m_session.out.text.flush();
        return status;
    }
    const KnownSecrets* secrets = m_session.scanner.known();
    const Result<Done> written = !secrets ? sendToFile(write) : sendToFile([&](std::ostream& file, Style style) {
        MaskingStream out(file, *secrets);
        write(out, style);
    });
    return written ? status : m_session.fail({written.error().message});
}

Result<Done> Reporter::sendToFile(const Write& write) const
{
    const std::string& name = m_options.output;
    const fs::path path = m_session.currentFolder / name;
    if (isStream(path)) {
        std::ofstream stream(path, std::ios::binary | std::ios::app);
        write(stream, {});
        if (stream.close(); !stream)
            return Error{concat("cannot write ", printable(name), ": ", causeOf({errno, std::generic_category()}))};
        return Done{};
    }
    const auto isTarget = [&](const fs::path& input) {
        std::error_code error;
        return fs::equivalent(m_session.currentFolder / input, path, error) && !fs::is_directory(path, error);
    };
    if (isTarget(m_request.policyFile) || std::ranges::any_of(m_request.paths, isTarget))
        return Error{concat(printable(name), " is read by this command; write the report elsewhere")};
    std::ostringstream text;
    write(text, {});
    return saveReport({path, name, std::move(text).str()}, root());
}

fs::path Reporter::root() const
{
    // The paths given may be the very reason for a failure.
    for (const CheckRequest& request : {m_request, CheckRequest{.currentFolder = m_request.currentFolder}}) {
        if (const auto scope = scopeOf(request))
            return scope->root;
    }
    return m_session.currentFolder;
}

} // namespace jobgate::cli
