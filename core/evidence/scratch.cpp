#include "evidence/scratch.h"

#include "base/files.h"
#include "base/text.h"

#include <QSaveFile>

namespace jobgate {

Scratch::Scratch(const std::filesystem::path& parent)
    : m_folder(parent.empty() ? QDir::temp().absoluteFilePath("jobgate-XXXXXX")
                              : QString::fromStdString(parent / ".jobgate-XXXXXX"))
{
    m_folder.setAutoRemove(false);
}

Scratch::~Scratch()
{
    remove();
}

Result<std::filesystem::path> Scratch::pathOf(std::string_view name) const
{
    if (!m_folder.isValid())
        return Error{"cannot make a temporary folder: " + folded(m_folder.errorString().toStdString())};
    return std::filesystem::path(m_folder.path().toStdString()) / name;
}

Result<std::filesystem::path> Scratch::write(std::string_view name, std::string_view bytes) const
{
    auto path = pathOf(name);
    if (const auto written = path ? writeNewFile(*path, bytes) : path.error(); !written)
        return written.error();
    return path;
}

void Scratch::remove()
{
    namespace fs = std::filesystem;
    if (!m_folder.isValid())
        return;
    const fs::path folder = m_folder.path().toStdString();
    std::error_code error;
    // A test may leave a folder read-only, as Go's module cache is.
    for (fs::recursive_directory_iterator entry(folder, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
        if (std::error_code ignored; !entry->is_symlink(ignored) && entry->is_directory(ignored))
            fs::permissions(entry->path(), fs::perms::owner_all, fs::perm_options::add, ignored);
    }
    fs::remove_all(folder, error);
}

Result<Done> saveWhole(const std::filesystem::path& path, std::string_view bytes)
{
    QSaveFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::WriteOnly) || file.write(QByteArrayView(bytes).toByteArray()) < 0 || !file.commit())
        return Error{concat("cannot write ", printable(path.string()), ": ", folded(file.errorString().toStdString()))};
    return Done{};
}

} // namespace jobgate
