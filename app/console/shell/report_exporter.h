#pragma once

#include "console/workspace.h"

namespace jobgate::console {

/// Writes what `jobgate check --format` would print for a workspace, off the UI thread.
class ReportExporter : public QObject {
    Q_OBJECT
    QML_ELEMENT
    /// `[{value, label, extension}]`, with the names that `--format` takes as values.
    Q_PROPERTY(QVariantList formats READ formats CONSTANT)

public:
    explicit ReportExporter(QObject* parent = nullptr);

    static QVariantList formats();

    /// `noted` follows either of these.
    Q_INVOKABLE void save(jobgate::console::Workspace* workspace, const QString& format, const QString& path);
    Q_INVOKABLE void copySummary(jobgate::console::Workspace* workspace);

signals:
    void noted(const QString& message);

private:
    QThreadPool m_worker;
};

} // namespace jobgate::console
