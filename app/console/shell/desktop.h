#pragma once

#include <QUrl>
#include <QVariant>
#include <QtQml/qqmlregistration.h>

namespace jobgate::console {

/// The clipboard, drops and the forms of paths. It holds no state.
class Desktop : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON

public:
    using QObject::QObject;

    Q_INVOKABLE void copy(const QString& text) const;
    /// What dropping a URL on the window stands for: the `folder` to open, and a card's path from the root as
    /// `job`, or `isPolicy`. Empty for anything else.
    Q_INVOKABLE QVariantMap dropTarget(const QUrl& url) const;
    /// The lines around a `PlaceHandle`, as `describeExcerpt` gives them: all of any file of ordinary length.
    Q_INVOKABLE QVariant sourceOf(const QVariant& place) const;
    /// With invisible characters spelt out.
    Q_INVOKABLE QString printable(const QString& text) const;
    Q_INVOKABLE QString shortPath(const QString& path) const;
    Q_INVOKABLE QString folderName(const QString& path) const;
};

} // namespace jobgate::console
