#include "support/suite.h"

#include <QCoreApplication>

// Linked from a static library, so a test program that needs another kind of application brings its own main.
int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    return jobgate::test::runSuite(QCoreApplication::arguments());
}
