#pragma once

#include <QStringList>

namespace jobgate::console {

/// The program and arguments that open an absolute path at a line in the editor that `setting` names, as `$VISUAL`
/// would. An editor that needs a terminal gets one.
QStringList editorCommand(const QString& setting, const QString& path, int line);

/// Opens the user's editor or else, for YAML and JSON, what the desktop would open. False if neither starts.
bool openInEditor(const QString& path, int line);

} // namespace jobgate::console
