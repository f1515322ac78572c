#pragma once

#include "console/support/row_list.h"

namespace jobgate::console {

/// A list whose rows are of several kinds, and are described only when a view asks for them.
class DescribedList : public jobgate::console::RowList {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Belongs to the model that fills it")

public:
    /// `blank` has every role, with the value that a row takes if its description leaves the role out.
    DescribedList(const QVariantMap& blank, QObject* parent);

    void show(std::size_t count, std::size_t currentRow, std::function<QVariantMap(std::size_t)> describe);

protected:
    QVariantList valuesOf(int row) const override;

private:
    QVariantMap m_blank;
    std::function<QVariantMap(std::size_t)> m_describe;
};

} // namespace jobgate::console
