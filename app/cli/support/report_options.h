#pragma once

#include "cli/support/output.h"
#include "cli/support/workspace_options.h"
#include "report/formats/formats.h"

#include <functional>

namespace jobgate::cli {

/// `--format` and `--output`.
struct ReportOptions {
    std::string format = "text";
    std::string output;
    /// `policy lint`.
    std::string command;
    std::vector<FormatKind> kinds;

    template <typename Subject>
    void addTo(CLI::App& app, std::span<const Format<Subject>> formats)
    {
        kinds.assign(formats.begin(), formats.end());
        addOptionsTo(app);
    }

private:
    void addOptionsTo(CLI::App& app);
};

/// Delivers one run's report where the options say. Each function returns the command's exit status.
class Reporter {
public:
    Reporter(const ReportOptions& options, CheckRequest request, const Session& session);

    /// `status`, unless the report cannot be written.
    template <typename Subject>
    int deliver(std::span<const Format<Subject>> formats, const Subject& subject, int status) const
    {
        const auto write = std::ranges::find(formats, m_kind.name, &FormatKind::name)->write;
        return send([&](std::ostream& out, Style style) { write(out, subject, style); }, status);
    }

    /// Says why on standard error, and in the report if its format can.
    int fail(const Failure& failure) const;

    /// For a run that found nothing to judge. A format that cannot say so gets the empty report.
    template <typename Subject>
    int failAsEmpty(std::span<const Format<Subject>> formats, const Subject& subject, const Failure& failure) const
    {
        if (!m_kind.writeFailure)
            deliver(formats, subject, couldNotRun);
        return fail(failure);
    }

    /// The report's half of `fail`.
    void deliverFailure(const Failure& failure) const;

private:
    int send(const WriteOutput& write, int status) const;

    const ReportOptions& m_options;
    const FormatKind& m_kind;
    CheckRequest m_request;
    const Session& m_session;
};

} // namespace jobgate::cli
