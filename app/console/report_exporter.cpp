#include "console/report_exporter.h"

#include "base/atomic_save.h"
#include "console/qt_text.h"
#include "console/shell_words.h"
#include "report/formats.h"

#include <QClipboard>
#include <QGuiApplication>

#include <sstream>

namespace jobgate::console {
namespace {

struct ExportChoice {
    const char* format;
    const char* label;
    const char* extension;
};

/// Those for people come first.
constexpr auto exportChoices = std::to_array<ExportChoice>({
    {"markdown", "Sprint summary (Markdown)", "md"},
    {"csv", "Spreadsheet (CSV)", "csv"},
    {"text", "Plain text", "txt"},
    {"json", "JSON", "json"},
    {"sarif", "SARIF", "sarif"},
    {"junit", "JUnit XML", "xml"},
    {"github", "GitHub annotations", "txt"},
    {"gitlab", "GitLab code quality", "json"},
});

std::string reportAs(std::string_view format, const Report& report)
{
    std::ostringstream text;
    std::ranges::find(reportFormats(), format, &ReportFormat::name)->write(text, report, {});
    return std::move(text).str();
}

Result<Done> saveReportAs(std::string_view format, const Report& report, const QString& path)
{
    const std::string name = quote(withTilde(path).toStdString());
    if (isInputOf(report, toPath(path)))
        return Error{concat(name, " is read as a card, a plan or a policy; write the report elsewhere")};
    return saveAtomically({{toPath(path), name, reportAs(format, report)}});
}

} // namespace

ReportExporter::ReportExporter(QObject* parent) : QObject(parent)
{
    m_worker.setMaxThreadCount(1);
}

QVariantList ReportExporter::formats()
{
    QVariantList formats;
    for (const auto& [format, label, extension] : exportChoices)
        formats << QVariantMap{{"value", format}, {"label", label}, {"extension", extension}};
    return formats;
}

void ReportExporter::save(Workspace* workspace, const QString& format, const QString& path)
{
    m_worker.start([this, snapshot = workspace->snapshot(), format, path] {
        const Result<Done> saved = saveReportAs(format.toStdString(), snapshot->report, path);
        const QString message = saved ? toQt("Report written to " + quote(withTilde(path).toStdString()))
                                      : asSentence(saved.error().message);
        QMetaObject::invokeMethod(this, [this, message] { emit noted(message); });
    });
}

void ReportExporter::copySummary(Workspace* workspace)
{
    m_worker.start([this, snapshot = workspace->snapshot()] {
        QMetaObject::invokeMethod(this, [this, summary = toQt(reportAs("markdown", snapshot->report))] {
            QGuiApplication::clipboard()->setText(summary);
            emit noted("Copied the sprint summary, as Markdown");
        });
    });
}

} // namespace jobgate::console
