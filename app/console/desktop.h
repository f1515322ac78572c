#pragma once

#include <QVariant>
#include <QtQml/qqmlregistration.h>

namespace jobgate::console {

/// The clipboard, the editor and the forms of paths. It holds no state.
class Desktop : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON

public:
    using QObject::QObject;

    Q_INVOKABLE void copy(const QString& text) const;
    /// Takes a `PlaceHandle`. False if it is no file on disk, or no editor starts.
    Q_INVOKABLE bool edit(const QString& root, const QVariant& place) const;
    /// The lines around a `PlaceHandle`, as `describeExcerpt` gives them: all of any file of ordinary length.
    Q_INVOKABLE QVariant sourceOf(const QVariant& place) const;
    /// With invisible characters spelt out.
    Q_INVOKABLE QString printable(const QString& text) const;
    Q_INVOKABLE QString shortPath(const QString& path) const;
    Q_INVOKABLE QString folderName(const QString& path) const;
};

} // namespace jobgate::console
