#include "scan/masking/masked_text.h"

#include "base/text.h"
#include "scan/masking/mask.h"
#include "support/samples.h"
#include "support/suite.h"

namespace jobgate {

class MaskedTextTest : public QObject {
    Q_OBJECT

    static MaskedText of(const std::string& text)
    {
        return {std::make_shared<Source>("a.yaml", text), {Scanner::builtIn()}};
    }

    const std::string m_secret = test::madeUpSecret();
    const std::string m_mask{maskRun};

private slots:
    void anUntouchedTextKeepsEveryByte()
    {
        for (const std::string& text :
             {std::string(), std::string("\n\r\n\n"), std::string("a: 1\r\n\tb:\u00a02\rc: \u202e\nlast"),
              concat("password: ", m_secret, "\npassword: x", m_secret, "\n"),
              concat("token: |\r\n  ", m_secret, "\r\n\r\n  ", m_secret, "\r\nb: 1\r\n")}) {
            const MaskedText file = of(text);
            QVERIFY(!contains(file.shown(), m_secret) && !containsAnyOf(file.shown(), "\r\t"));
            QCOMPARE(*file.restored(file.shown()), text);
        }
    }

    void newLinesEndAsTheFilesDo()
    {
        const MaskedText file = of(concat("a: 1\r\npassword: ", m_secret));
        QCOMPARE(*file.restored(file.shown() + "\nb: 2\n"), concat("a: 1\r\npassword: ", m_secret, "\r\nb: 2\r\n"));
    }

    void anEditedLineKeepsItsInvisibleCharacters()
    {
        const MaskedText file = of("goal: a\u200cb\u00a0c");
        QCOMPARE(file.shown(), "goal: a<U+200C>b<U+00A0>c");
        QCOMPARE(*file.restored(file.shown() + " <U+202E>"), "goal: a\u200cb\u00a0c <U+202E>");
    }

    void aMaskIsReplacedButNeverWritten()
    {
        const MaskedText file = of(concat("password: ", m_secret, "\n"));
        QCOMPARE(*file.restored("password: secret:DB\n"), "password: secret:DB\n");
        VERIFY_CONTAINS(file.restored(concat("\n password: ", m_mask, "\n")).error().message, "line 2 holds a hidden");
        QVERIFY(!file.restored("password: •\n"));
    }

    void oneOfTwoLookalikesIsNotGuessed()
    {
        const MaskedText file = of(concat("password: ", m_secret, "\npassword: x", m_secret, "\n"));
        VERIFY_CONTAINS(file.restored(concat("password: ", m_mask, "\n")).error().message, "looks like another");
    }

    void aSecretIsNotLeftWithoutItsName()
    {
        const MaskedText file = of(concat("password: |\n  ", m_secret, "\n"));
        VERIFY_CONTAINS(file.restored(concat("notes: |\n  ", m_mask, "\n")).error().message, "take out its mask");
    }
};

JOBGATE_TEST_SUITE(MaskedTextTest)

} // namespace jobgate

#include "masked_text_test.moc"
