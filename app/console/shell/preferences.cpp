#include "console/shell/preferences.h"

namespace jobgate::console {
namespace {

constexpr auto recentFoldersKey = "recentFolders";
constexpr qsizetype mostRecentFolders = 6;

} // namespace

QStringList Preferences::recentFolders() const
{
    return m_settings.value(recentFoldersKey).toStringList();
}

void Preferences::addRecentFolder(const QString& folder)
{
    QStringList folders = QStringList{folder} + recentFolders();
    folders.removeDuplicates();
    remember(recentFoldersKey, folders.mid(0, mostRecentFolders));
    emit recentFoldersChanged();
}

void Preferences::removeRecentFolder(const QString& folder)
{
    QStringList folders = recentFolders();
    folders.removeAll(folder);
    remember(recentFoldersKey, folders);
    emit recentFoldersChanged();
}

QString Preferences::text(const QString& key) const
{
    return m_settings.value(key).toString();
}

int Preferences::size(const QString& key, int fallback) const
{
    const int stored = qRound(m_settings.value(key).toDouble());
    return stored > 0 ? stored : fallback;
}

void Preferences::remember(const QString& key, const QVariant& value)
{
    m_settings.setValue(key, value);
}

} // namespace jobgate::console
