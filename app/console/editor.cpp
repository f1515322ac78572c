#include "console/editor.h"

#include "base/paths.h"
#include "base/text.h"

#include <QDesktopServices>
#include <QProcess>
#include <QUrl>

namespace jobgate::console {

QStringList editorCommand(const QString& setting, const QString& path, int line)
{
    QStringList words = QProcess::splitCommand(setting);
    if (words.isEmpty())
        return {};
    const std::string name(fileName(words.first().toStdString()));
    const QString number = QString::number(line);
    if (isOneOf(name, {"code", "codium", "cursor"}))
        return words << "--goto" << path + ':' + number;
    if (isOneOf(name, {"subl", "zed"}))
        return words << path + ':' + number;
    if (isOneOf(name, {"kate", "kwrite", "idea", "clion", "pycharm"}))
        return words << "--line" << number << path;
    if (isOneOf(name, {"gvim", "gedit", "geany", "emacs", "emacsclient"}))
        return words << '+' + number << path;
    if (isOneOf(name, {"vi", "vim", "nvim", "nano", "micro", "hx"}))
        return QStringList{"x-terminal-emulator", "-e"} + words << '+' + number << path;
    return words << path;
}

bool openInEditor(const QString& path, int line)
{
    for (const char* variable : {"VISUAL", "EDITOR"}) {
        const QStringList words = editorCommand(qEnvironmentVariable(variable), path, line);
        if (!words.isEmpty() && QProcess::startDetached(words.first(), words.mid(1)))
            return true;
    }
    // A card may cite any file, and the desktop would run some kinds rather than show them.
    return isOneOf(extensionOf(path.toStdString()), {"yaml", "yml", "json"}) &&
           QDesktopServices::openUrl(QUrl::fromLocalFile(path));
}

} // namespace jobgate::console
