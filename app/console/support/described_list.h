#pragma once

#include "console/support/row_list.h"

namespace jobgate::console {

/// A list whose owner says how to describe its rows.
class DescribedList : public jobgate::console::RowList {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Belongs to the model that fills it")

public:
    DescribedList(QByteArray role, QObject* parent) : RowList(std::move(role), parent) {}

    template <typename Describe>
    void show(std::size_t count, std::size_t currentRow, Describe describeRow)
    {
        replaceRows(count, currentRow, [&] {
            m_describe = [typed = std::move(describeRow)](std::size_t row) { return QVariant::fromValue(typed(row)); };
        });
    }

protected:
    QVariant describe(int row) const override { return m_describe(row); }

private:
    std::function<QVariant(std::size_t)> m_describe;
};

} // namespace jobgate::console
