#pragma once

#include "console/support/row_list.h"
#include "scan/scanner.h"

namespace jobgate::console {

struct PathInfo {
    Q_GADGET
    QML_VALUE_TYPE(pathInfo)
    JOBGATE_FIELD(QString, name);
    JOBGATE_FIELD(QString, path);
};

/// The files and folders of a workspace that a typed path could go on to.
class FileList : public jobgate::console::RowList {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString root MEMBER m_root NOTIFY wanted)
    /// A folder from the root, a slash, and any part of a name in it.
    Q_PROPERTY(QString typed MEMBER m_typed NOTIFY wanted)

public:
    explicit FileList(QObject* parent = nullptr);

    /// From the root, and with a final slash for a folder; empty without rows.
    Q_INVOKABLE QString currentPath() const { return m_paths.value(currentRow()); }
    Q_INVOKABLE void goUp();

signals:
    void wanted();

protected:
    QVariant describe(int row) const override;

private:
    void refill();

    QString m_root;
    QString m_typed;
    QStringList m_paths;
    Scanner m_scanner = Scanner::builtIn();
};

} // namespace jobgate::console
