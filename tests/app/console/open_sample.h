#pragma once

#include "app/console/sample_folder.h"
#include "console/workspace_list.h"

#include <QAbstractItemModelTester>
#include <QTest>

namespace jobgate::console {

/// One field of every row, separated by spaces.
template <typename Row, typename Value>
QString columnOf(const RowList& list, Value Row::* field)
{
    QStringList values;
    for (int row = 0; row < list.count(); ++row)
        values << QVariant(list.data(list.index(row), Qt::UserRole).value<Row>().*field).toString();
    return values.join(' ');
}

/// A list on the sample folder, under a model tester from before its first row.
template <typename List>
struct OpenSample {
    OpenSample()
    {
        list.setWorkspace(&workspace);
        workspace.open(folder.name());
        settle();
    }

    void settle()
    {
        if (!QTest::qWaitFor([this] { return !workspace.isChecking(); }, 30000))
            throw std::runtime_error("the check did not end");
    }

    test::SampleFolder folder;
    Workspace workspace;
    List list;
    QAbstractItemModelTester tester{&list};
};

} // namespace jobgate::console
