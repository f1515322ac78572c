#include "base/text.h"
#include "report/excerpt.h"
#include "support/samples.h"
#include "support/suite.h"

namespace jobgate::test {

class ExcerptTest : public QObject {
    Q_OBJECT

private slots:
    void showsTheLinesAroundTheMark()
    {
        COMPARE_TEXT(shown(placeOf("a\r\n\r\nb:\tvalue # c\rd\ne\n", "value"), 5, 1),
                     "1 a\n2 \n3 b:    <value> # c\n4 d\n");
    }

    void marksAValueOverSeveralLines()
    {
        COMPARE_TEXT(shown(placeOf("a: [1,\n  2] # c", "[1,\n  2]"), 0, 1), "1 a: <[1,>\n2   <2]> # c\n");
    }

    void masksASecretWhoseNameIsOnAnotherLine()
    {
        COMPARE_TEXT(shown(placeOf("- --token\n- " + madeUpSecret(), madeUpSecret()), 0, 0), "2 - <••••••••>\n");
    }

    void aMaskThatIsWiderThanTheMarkIsShownOnce()
    {
        const std::string header = "Authorization: Bearer " + madeUpSecret();
        COMPARE_TEXT(shown(placeOf(header, madeUpSecret()), 0, 0), "1 Authorization: <••••••••>\n");
        COMPARE_TEXT(shown(placeOf(header, "Bearer"), 0, 0), "1 Authorization: <••••••••>\n");
    }

    void masksWhatOnlyThePolicyKnowsToBeSecret()
    {
        const Place place = placeOf("{pin: 4711, b: 2}", "b");
        COMPARE_TEXT(shown(place, 0, 0, {{place.source, Span::of(6, 10)}}), "1 {pin: ••••••••, <b>: 2}\n");
    }

    void cutsALongLineAroundTheMark()
    {
        const std::string padding(5000, 'x');
        COMPARE_TEXT(shown(placeOf(padding + "value" + padding, "value"), 0, 0),
                     concat("1 …", padding.substr(0, 100), "<value>", padding.substr(0, 200), "…\n"));
    }

private:
    static Place placeOf(const std::string& text, const std::string& part)
    {
        return {std::make_shared<Source>("a.yaml", text), Span::of(text.find(part), text.find(part) + part.size())};
    }

    static std::string shown(const Place& place, int before, int after, const std::vector<Place>& secrets = {})
    {
        std::string text;
        for (const ExcerptLine& line : excerptOf(place, {Scanner::builtIn(), secrets}, before, after))
            text += concat(line.number, " ", line.before, line.isMarked ? concat("<", line.marked, ">") : "",
                           line.after, "\n");
        return text;
    }
};

JOBGATE_TEST_SUITE(ExcerptTest)

} // namespace jobgate::test

#include "excerpt_test.moc"
