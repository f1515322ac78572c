#include "console/shell/desktop.h"

#include "base/well_known.h"
#include "console/support/qt_text.h"
#include "console/support/shell_words.h"
#include "sprint/import/export_table.h"
#include "workspace/policies/policy_files.h"
#include "workspace/root.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>

namespace jobgate::console {

void Desktop::copy(const QString& text) const
{
    QGuiApplication::clipboard()->setText(text);
}

DropTarget Desktop::dropTarget(const QUrl& url) const
{
    const std::filesystem::path path = toPath(url.toLocalFile());
    if (std::error_code error; std::filesystem::is_regular_file(path, error) && mayBeExport(path))
        return {.tickets = toQt(path.native())};
    const auto location = locate(path, path.parent_path());
    if (!url.isLocalFile() || !location)
        return {};
    if (std::error_code error; std::filesystem::is_directory(path, error))
        return {.folder = toQt(path.native())};
    if (!hasDocumentExtension(path.native()))
        return {};
    const auto& [root, job] = *location;
    if (isPolicyFileName(path.filename().native()))
        return {.folder = toQt(root.native()), .isPolicy = true};
    return {.folder = toQt((isInJobFolder(job) ? root : (root / job).parent_path()).native()), .job = toQt(job)};
}

ExcerptInfo Desktop::sourceOf(const PlaceHandle& handle) const
{
    constexpr int reach = 2000;
    ExcerptInfo source = describeExcerpt(handle.place, handle.secrets, reach, reach);
    if (!source.lines.isEmpty()) {
        const Source& file = *handle.place.source;
        source.isPartial = source.lines.first().number > file.positionOf(0).line ||
                           source.lines.last().number < file.positionOf(file.text().size() - 1).line;
    }
    return source;
}

QString Desktop::printable(const QString& text) const
{
    return shown(text.toStdString());
}

QString Desktop::shortPath(const QString& path) const
{
    QStringList folders = foldersIn(path);
    for (QString& folder : folders)
        folder = folders.size() > 1 ? folderName(folder) : printable(withTilde(folder));
    return folders.join(", ");
}

QString Desktop::folderName(const QString& path) const
{
    if (const qsizetype count = path.contains('\n') ? foldersIn(path).size() : 1; count > 1)
        return QString("%1 folders").arg(count);
    const QString name = QFileInfo(path).fileName();
    return printable(name.isEmpty() ? path : name);
}

} // namespace jobgate::console
