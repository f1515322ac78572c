#pragma once

#include <QSettings>
#include <QStringList>
#include <QtQml/qqmlregistration.h>

namespace jobgate::console {

/// What the console remembers between runs.
class Preferences : public QObject {
    Q_OBJECT
    QML_ELEMENT
    /// The latest first.
    Q_PROPERTY(QStringList recentFolders READ recentFolders NOTIFY recentFoldersChanged)

public:
    using QObject::QObject;

    QStringList recentFolders() const;

    Q_INVOKABLE void addRecentFolder(const QString& folder);
    Q_INVOKABLE void removeRecentFolder(const QString& folder);
    Q_INVOKABLE QString text(const QString& key) const;
    /// `fallback` unless a number above zero is stored.
    Q_INVOKABLE int size(const QString& key, int fallback) const;
    Q_INVOKABLE void remember(const QString& key, const QVariant& value);

signals:
    void recentFoldersChanged();

private:
    QSettings m_settings{"jobgate", "console"};
};

} // namespace jobgate::console
