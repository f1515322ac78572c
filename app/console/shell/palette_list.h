#pragma once

#include "console/support/row_list.h"
#include "console/workspace.h"

namespace jobgate::console {

/// The commands, policy keys, jobs and policy entries that match what is typed, the best first.
class PaletteList : public jobgate::console::RowList {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(jobgate::console::Workspace* workspace MEMBER m_workspace NOTIFY asked)
    /// Their titles. While nothing is typed, these are all the rows.
    Q_PROPERTY(QStringList commands MEMBER m_commands NOTIFY asked)
    Q_PROPERTY(QString typed MEMBER m_typed NOTIFY asked)

public:
    struct Match {
        enum class Rank { WholeName, StartOfName, WithinName, Elsewhere };

        Rank rank;
        QString kind;
        QString label;
        QString detail = "";
        QString status = "";
        /// An index into `commands`.
        int command = -1;
        /// A job's path, or a policy's folder.
        QString path = {};
        QString key = {};
        QString value = {};
    };

    explicit PaletteList(QObject* parent = nullptr);

    /// Emits the signal that suits the current row.
    Q_INVOKABLE void activate();

signals:
    void asked();
    void commandChosen(int index);
    void jobChosen(const QString& path);
    /// For a key alone, the folder and the value are empty.
    void policyChosen(const QString& folder, const QString& key, const QString& value);

protected:
    QVariantList valuesOf(int row) const override;

private:
    void refill();

    Workspace* m_workspace = nullptr;
    QStringList m_commands;
    QString m_typed;
    std::vector<Match> m_matches;
};

} // namespace jobgate::console
