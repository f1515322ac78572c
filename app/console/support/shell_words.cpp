#include "console/support/shell_words.h"

#include "commands/shell/shell_quoting.h"
#include "console/support/qt_text.h"

#include <QDir>

namespace jobgate::console {

QString shellPath(const QString& path)
{
    if (const QString shortened = withTilde(path); shortened != path)
        return "~/" + toQt(shellQuoted(shortened.mid(2).toStdString()));
    return toQt(shellQuoted((path.startsWith('-') ? "./" + path : path).toStdString()));
}

QString withTilde(const QString& path)
{
    const QString home = QDir::homePath() + '/';
    return path.startsWith(home) ? "~/" + path.mid(home.size()) : path;
}

} // namespace jobgate::console
