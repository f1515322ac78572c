#include "base/text.h"
#include "core/scan/samples.h"
#include "scan/masking/mask.h"
#include "support/suite.h"

#include <QRegularExpression>

namespace jobgate {

class MaskTest : public QObject {
    Q_OBJECT

private slots:
    void masksValues_data() { test::addCases("masks.txt"); }

    void masksValues()
    {
        QFETCH(const QString, text);
        for (const char* lineEnd : {"\n", "\r\n"}) {
            QString marked = QString(text).replace('\n', lineEnd);
            const std::string plain = QString(marked).remove("«").remove("»").toStdString();
            marked.replace(QRegularExpression("«[^»]*»"), QString::fromUtf8(maskRun));
            COMPARE_TEXT(masked(plain, Scanner::builtIn()), marked.toStdString());
        }
    }

    void takesSpansInAnyOrder()
    {
        const std::vector<Span> spans{{8, 99}, {1, 3}, {2, 5}, {6, 6}};
        COMPARE_TEXT(masked("abcdefghi\r\n  jk", spans), concat("a", maskRun, "fgh", maskRun, "\r\n  ", maskRun));
    }
};

JOBGATE_TEST_SUITE(MaskTest)

} // namespace jobgate

#include "mask_test.moc"
