#include "console/desktop.h"

#include "base/well_known.h"
#include "console/details.h"
#include "console/editor.h"
#include "console/qt_text.h"
#include "console/shell_words.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>

namespace jobgate::console {

void Desktop::copy(const QString& text) const
{
    QGuiApplication::clipboard()->setText(text);
}

bool Desktop::edit(const QString& root, const QVariant& place) const
{
    const Place target = place.value<PlaceHandle>().place;
    return target && target.path() != builtInPolicyPath &&
           openInEditor(QDir(root).absoluteFilePath(toQt(target.path())), target.position().line);
}

QVariant Desktop::sourceOf(const QVariant& place) const
{
    constexpr int reach = 2000;
    const auto handle = place.value<PlaceHandle>();
    return describeExcerpt(handle.place, handle.secrets, reach, reach);
}

QString Desktop::printable(const QString& text) const
{
    return shown(text.toStdString());
}

QString Desktop::shortPath(const QString& path) const
{
    return printable(withTilde(path));
}

QString Desktop::folderName(const QString& path) const
{
    const QString name = QFileInfo(path).fileName();
    return printable(name.isEmpty() ? path : name);
}

} // namespace jobgate::console
