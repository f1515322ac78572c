#pragma once

#include <QMetaProperty>
#include <QSequentialIterable>

#include <stdexcept>

namespace jobgate::console {

/// All that QML can reach from a value in one step: a value type's fields, or a list's elements.
inline QVariantList fieldsOf(const QVariant& value)
{
    QVariantList parts;
    if (value.metaType().flags().testFlag(QMetaType::IsGadget)) {
        const QMetaObject* type = value.metaType().metaObject();
        for (int i = 0; i < type->propertyCount(); ++i)
            parts << type->property(i).readOnGadget(value.constData());
    } else if (QByteArray(value.typeName()).contains("List")) {
        if (!value.canConvert<QSequentialIterable>())
            throw std::logic_error("a list would go unread");
        for (const QVariant& element : value.value<QSequentialIterable>())
            parts << element;
    }
    return parts;
}

} // namespace jobgate::console
