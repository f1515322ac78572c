#include "console/support/row_list.h"

namespace jobgate::console {

RowList::RowList(QByteArray role, QObject* parent) : QAbstractListModel(parent), m_role(std::move(role)) {}

QVariant RowList::data(const QModelIndex& index, int role) const
{
    return index.isValid() && index.row() < m_count && role == Qt::UserRole ? describe(index.row()) : QVariant();
}

void RowList::select(int row)
{
    if (m_count == 0)
        return;
    const int nearest = std::clamp(row, 0, m_count - 1);
    if (std::exchange(m_currentRow, nearest) != nearest)
        emit currentChanged();
    emit revealed();
}

void RowList::replaceRows(std::size_t count, std::size_t currentRow, const std::function<void()>& install)
{
    const int newCount = static_cast<int>(count);
    if (newCount < m_count) {
        beginRemoveRows({}, newCount, m_count - 1);
        m_count = newCount;
        endRemoveRows();
    }
    install();
    m_currentRow = std::min(static_cast<int>(currentRow), newCount - 1);
    if (m_count > 0)
        emit dataChanged(index(0), index(m_count - 1));
    if (newCount > m_count) {
        beginInsertRows({}, m_count, newCount - 1);
        m_count = newCount;
        endInsertRows();
    }
    emit rowsReplaced();
    emit currentChanged();
}

} // namespace jobgate::console
