#include "console/support/row_list.h"

namespace jobgate::console {

RowList::RowList(QByteArrayList roles, QObject* parent) : QAbstractListModel(parent), m_roles(std::move(roles)) {}

QVariant RowList::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || index.row() >= m_count)
        return {};
    if (std::exchange(m_cachedRow, index.row()) != index.row())
        m_cachedValues = valuesOf(index.row());
    return m_cachedValues.value(role - Qt::UserRole);
}

QHash<int, QByteArray> RowList::roleNames() const
{
    QHash<int, QByteArray> names;
    for (int i = 0; i < m_roles.size(); ++i)
        names[Qt::UserRole + i] = m_roles[i];
    return names;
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
    m_cachedRow = -1;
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
