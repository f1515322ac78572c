#include "console/support/described_list.h"

namespace jobgate::console {
namespace {

QByteArrayList rolesOf(const QVariantMap& blank)
{
    QByteArrayList roles;
    for (const QString& name : blank.keys())
        roles << name.toUtf8();
    return roles;
}

} // namespace

DescribedList::DescribedList(const QVariantMap& blank, QObject* parent)
    : RowList(rolesOf(blank), parent), m_blank(blank)
{
}

void DescribedList::show(std::size_t count, std::size_t currentRow, std::function<QVariantMap(std::size_t)> describe)
{
    replaceRows(count, currentRow, [&] { m_describe = std::move(describe); });
}

QVariantList DescribedList::valuesOf(int row) const
{
    QVariantMap values = m_blank;
    values.insert(m_describe(row));
    return values.values();
}

} // namespace jobgate::console
