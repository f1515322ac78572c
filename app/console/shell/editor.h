#pragma once

#include "console/details.h"

#include <QtQml/qqmlregistration.h>

namespace jobgate::console {

/// The program and arguments that open an absolute path at a line in the editor that `setting` names, as `$VISUAL`
/// would. An editor that needs a terminal gets one.
QStringList editorCommand(const QString& setting, const QString& path, int line);

/// Opens places in the user's editor or else, for YAML and JSON, in what the desktop would open.
class EditorLauncher : public QObject {
    Q_OBJECT
    QML_ELEMENT

public:
    using QObject::QObject;

    Q_INVOKABLE void open(const QString& root, const jobgate::console::PlaceHandle& place);

signals:
    void noted(const QString& message);
    /// It is no file on disk, or every program either did not start or failed at once.
    void failed(const jobgate::console::PlaceHandle& place);

private:
    void tryEach(QList<QStringList> commands, const PlaceHandle& place);
};

} // namespace jobgate::console
