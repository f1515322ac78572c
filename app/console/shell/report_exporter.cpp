#include "console/shell/report_exporter.h"

#include "base/text.h"
#include "console/support/qt_text.h"
#include "console/support/shell_words.h"
#include "report/formats/formats.h"
#include "report/output_file.h"

#include <QClipboard>
#include <QGuiApplication>

namespace jobgate::console {
namespace {

Result<Done> saveReportAs(std::string_view format, const Report& report, const QString& path)
{
    return saveOutput({toPath(path), quote(withTilde(path).toStdString()), renderReport(report, format)},
                      {report.root, report.paths});
}

} // namespace

QList<ReportFormatInfo> ReportExporter::formats()
{
    // Those for people come first.
    std::vector<FormatKind> kinds(reportFormats().begin(), reportFormats().end());
    std::ranges::stable_partition(kinds,
                                  [](const FormatKind& kind) { return isOneOf(kind.name, {"markdown", "csv"}); });
    QList<ReportFormatInfo> formats;
    for (const FormatKind& kind : kinds)
        formats << ReportFormatInfo{
            .value = toQt(kind.name), .label = toQt(kind.title), .extension = toQt(kind.suffix)};
    return formats;
}

void ReportExporter::save(Workspace* workspace, const QString& format, const QString& path)
{
    m_worker.start(
        [snapshot = workspace->snapshot(), format, path] {
            const Result<Done> saved = saveReportAs(format.toStdString(), snapshot->report, path);
            return saved ? toQt("Report written to " + quote(withTilde(path).toStdString()))
                         : asSentence(saved.error().message);
        },
        [this](const QString& message) { emit noted(message); });
}

void ReportExporter::copySummary(Workspace* workspace)
{
    m_worker.start([snapshot = workspace->snapshot()] { return toQt(renderReport(snapshot->report, "markdown")); },
                   [this](const QString& summary) {
                       QGuiApplication::clipboard()->setText(summary);
                       emit noted("Copied the sprint summary, as Markdown");
                   });
}

} // namespace jobgate::console
