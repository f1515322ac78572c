#include "support/suite.h"

#include <QFileInfo>
#include <QMap>

namespace jobgate::test {
namespace {

QMap<QString, MakeSuite>& suites()
{
    static QMap<QString, MakeSuite> registered;
    return registered;
}

} // namespace

bool registerSuite(const char* file, MakeSuite make)
{
    suites()[QFileInfo(file).baseName()] = std::move(make);
    return true;
}

int runSuite(QStringList arguments)
{
    const MakeSuite make = arguments.size() > 1 ? suites().value(arguments.takeAt(1)) : MakeSuite();
    if (!make) {
        qCritical() << "Name one of these suites:" << suites().keys();
        return 2;
    }
    return QTest::qExec(make().get(), arguments);
}

} // namespace jobgate::test
