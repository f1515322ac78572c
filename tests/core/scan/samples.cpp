#include "core/scan/samples.h"

#include <QFile>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QStringEncoder>
#include <QTest>

namespace jobgate::test {

std::string filledIn(const QString& text)
{
    static const QString digits = "0123456789";
    static const QString lower = "abcdefghijklmnopqrstuvwxyz";
    static const QString b62 = digits + lower + lower.toUpper();
    static const QHash<QString, QString> alphabets{{"b62", b62},        {"url", b62 + "-_"},
                                                   {"b64", b62 + "+/"}, {"hex", digits + "abcdef"},
                                                   {"lower", lower},    {"upper", lower.toUpper() + "234567"},
                                                   {"digits", digits}};
    static const QRegularExpression gap("‹(\\w+) (\\d+)›");
    QRandomGenerator random(qChecksum(text.toUtf8()));
    QString filled;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : gap.globalMatch(text)) {
        filled += text.mid(done, match.capturedStart() - done);
        const QString alphabet = alphabets[match.captured(1)];
        for (int left = match.captured(2).toInt(); left > 0; --left)
            filled += alphabet[random.bounded(alphabet.size())];
        done = match.capturedEnd();
    }
    return (filled + text.mid(done)).toStdString();
}

std::string utf16(const std::string& text)
{
    QStringEncoder encode(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
    return QByteArray(encode(QString::fromStdString(text))).toStdString();
}

void addCases(const QString& file)
{
    QFile cases(QFINDTESTDATA("core/scan/cases/" + file));
    QVERIFY(cases.open(QIODevice::ReadOnly));
    QTest::addColumn<QString>("text");
    for (const QString& entry : QString::fromUtf8(cases.readAll()).split("\n%% ").mid(1))
        QTest::newRow(qPrintable(entry.section('\n', 0, 0)))
            << QString::fromStdString(filledIn(entry.section('\n', 1)));
}

} // namespace jobgate::test
