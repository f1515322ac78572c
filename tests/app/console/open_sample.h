#pragma once

#include "app/console/sample_folder.h"
#include "console/workspace_list.h"

#include <QAbstractItemModelTester>
#include <QTest>

namespace jobgate::console {

/// One role of every row, separated by spaces.
inline QString columnOf(const RowList& list, const QByteArray& role)
{
    QStringList values;
    for (int row = 0; row < list.count(); ++row)
        values << list.data(list.index(row), list.roleNames().key(role)).toString();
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
