#pragma once

#include "console/workspace.h"
#include "workspace/starter.h"

namespace jobgate::console {

/// What the New card dialog holds, and the file that it would write.
class CardDraft : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(jobgate::console::Workspace* workspace MEMBER m_workspace NOTIFY changed)
    /// May start with folders, as in `web/fix-paging`.
    Q_PROPERTY(QString name MEMBER m_name NOTIFY changed)
    Q_PROPERTY(QString goal MEMBER m_goal NOTIFY changed)
    Q_PROPERTY(QString dataClass MEMBER m_dataClass NOTIFY changed)
    Q_PROPERTY(QString sideEffect MEMBER m_sideEffect NOTIFY changed)
    /// One to a line.
    Q_PROPERTY(QString files MEMBER m_files NOTIFY changed)
    Q_PROPERTY(bool withHost MEMBER m_withHost NOTIFY changed)
    Q_PROPERTY(bool withPlan MEMBER m_withPlan NOTIFY changed)
    Q_PROPERTY(QStringList dataClasses READ dataClasses CONSTANT)
    Q_PROPERTY(QStringList sideEffects READ sideEffects CONSTANT)
    /// Relative to the root; empty without a name.
    Q_PROPERTY(QString path READ path NOTIFY changed)

public:
    using QObject::QObject;

    static QStringList dataClasses();
    static QStringList sideEffects();
    QString path() const;

    /// Writes the card and checks again. Returns why it could not, or nothing.
    Q_INVOKABLE QString save();

signals:
    void changed();

private:
    std::string folder() const;

    Workspace* m_workspace = nullptr;
    QString m_name;
    QString m_goal;
    QString m_dataClass = QString::fromStdString(NewCard().dataClass);
    QString m_sideEffect = QString::fromStdString(NewCard().sideEffect);
    QString m_files;
    bool m_withHost = false;
    bool m_withPlan = false;
};

} // namespace jobgate::console
