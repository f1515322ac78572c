#include "docs/manual.h"
#include "support/suite.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>
#include <QUrl>

namespace jobgate::test {

class LinksTest : public QObject {
    Q_OBJECT

private slots:
    void everyLinkHolds()
    {
        QStringList broken;
        for (const QString& page : manualPages()) {
            for (const QUrl& link : linksOf(page)) {
                const QString path = link.path().mid(1);
                if (!QFileInfo::exists(JOBGATE_SOURCE_DIR "/" + path) ||
                    (link.hasFragment() && !anchorsOf(path).contains(link.fragment())))
                    broken << page + " links to " + link.toString();
            }
        }
        QCOMPARE(broken.join("; "), "");
    }

    void theReadmeLeadsToEveryPage()
    {
        const QList<QUrl> links = linksOf("README.md");
        for (const QString& page : manualPages().mid(1))
            QVERIFY2(links.contains(QUrl("/" + page)), qPrintable(page));
    }

private:
    static QString proseOf(const QString& page)
    {
        static const QRegularExpression block("(?ms)^ *```.*?^ *```$");
        return readSource(page).remove(block);
    }

    /// The links that stay within the sources, whose root is `/`.
    static QList<QUrl> linksOf(const QString& page)
    {
        static const QRegularExpression link(R"(\]\(([^)\s]+)\))");
        QList<QUrl> links;
        for (const QRegularExpressionMatch& match : link.globalMatch(proseOf(page))) {
            if (const QUrl target(match.captured(1)); target.isRelative())
                links << QUrl("/" + page).resolved(target);
        }
        return links;
    }

    /// As GitHub and GitLab make them from the headings.
    static QStringList anchorsOf(const QString& page)
    {
        static const QRegularExpression heading("(?m)^#+ (.+)$");
        static const QRegularExpression punctuation("[^\\w -]");
        QStringList anchors;
        for (const QRegularExpressionMatch& match : heading.globalMatch(proseOf(page)))
            anchors << match.captured(1).toLower().remove(punctuation).replace(' ', '-');
        return anchors;
    }
};

JOBGATE_TEST_SUITE(LinksTest)

} // namespace jobgate::test

#include "links_test.moc"
