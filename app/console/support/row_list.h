#pragma once

#include "console/support/value_type.h"

#include <QAbstractListModel>

#include <functional>

namespace jobgate::console {

/// A list with one current row. Its rows are replaced without a reset, so a view keeps its place and its delegates.
/// Subclasses name their base with its namespace, without which qmllint 6.4 cannot find it.
class RowList : public QAbstractListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("A base class")
    Q_PROPERTY(int count READ count NOTIFY rowsReplaced)
    /// -1 only while there are no rows.
    Q_PROPERTY(int currentRow READ currentRow NOTIFY currentChanged)

public:
    int count() const { return m_count; }
    int currentRow() const { return m_currentRow; }
    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_count; }
    QVariant data(const QModelIndex& index, int role) const override;
    QHash<int, QByteArray> roleNames() const override { return {{Qt::UserRole, m_role}}; }

    /// Makes the nearest row that exists current.
    Q_INVOKABLE void select(int row);

signals:
    void rowsReplaced();
    /// Another row is current, or the current row's content may have changed.
    void currentChanged();
    /// The current row should be brought into view.
    void revealed();

protected:
    /// The list has one role, whose value is a whole row.
    RowList(QByteArray role, QObject* parent);

    /// Called only for the rows that a view asks for.
    virtual QVariant describe(int row) const = 0;
    /// `install` puts the new rows in place.
    void replaceRows(std::size_t count, std::size_t currentRow, const std::function<void()>& install);

private:
    QByteArray m_role;
    int m_count = 0;
    int m_currentRow = -1;
};

} // namespace jobgate::console
