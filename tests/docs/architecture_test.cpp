#include "docs/manual.h"
#include "support/suite.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace jobgate::test {

/// The architecture page says which folders there are and what each may use.
class ArchitectureTest : public QObject {
    Q_OBJECT

    const QDir m_source{JOBGATE_SOURCE_DIR};

    /// The first group of each match in a file.
    static QStringList captures(const QString& path, const QString& pattern)
    {
        QStringList found;
        const QString text = readSource(path);
        for (const auto& match : QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text))
            found += match.captured(1);
        return found;
    }

    QStringList coreFolders() const
    {
        return captures("docs/architecture.md", R"(^\| `(\w+)/` \|(?=[\s\S]*^Beside it))");
    }

    void verifyUsesOnly(const QString& folder, const QStringList& allowed) const
    {
        QDirIterator files(m_source.filePath(folder), {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
        QVERIFY(files.hasNext());
        while (files.hasNext()) {
            for (const QString& used : captures(m_source.relativeFilePath(files.next()), "^#include \"([^/\"]+)/"))
                QVERIFY2(allowed.contains(used), qPrintable(files.filePath() + " uses " + used));
        }
    }

private slots:
    void namesEveryCoreFolder()
    {
        QStringList named = coreFolders();
        named.sort();
        QCOMPARE(named, QDir(m_source.filePath("core")).entryList(QDir::Dirs | QDir::NoDotAndDotDot));
    }

    void aCoreFolderUsesOnlyThoseAboveIt()
    {
        QStringList above;
        for (const QString& folder : coreFolders())
            verifyUsesOnly("core/" + folder, above += folder);
    }

    void noFolderIsTooLongToSkim()
    {
        constexpr uint mostFiles = 26;
        for (const char* top : {"core", "app", "qml"}) {
            QDirIterator folders(m_source.filePath(top), QDir::Dirs | QDir::NoDotAndDotDot,
                                 QDirIterator::Subdirectories);
            while (folders.hasNext()) {
                const QDir folder(folders.next(), {}, QDir::NoSort, QDir::Files);
                QVERIFY2(folder.count() <= mostFiles || folder.path().endsWith("qml/controls"),
                         qPrintable(folder.path()));
            }
        }
    }

    void neitherProgramUsesTheOther()
    {
        for (const QString program : {"cli", "console"})
            verifyUsesOnly("app/" + program, coreFolders() << program);
    }
};

JOBGATE_TEST_SUITE(ArchitectureTest)

} // namespace jobgate::test

#include "architecture_test.moc"
