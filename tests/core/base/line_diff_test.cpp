#include "base/line_diff.h"
#include "base/text.h"
#include "support/suite.h"

#include <QRandomGenerator>

namespace jobgate::test {

class LineDiffTest : public QObject {
    Q_OBJECT

private slots:
    void showsChangesWithTheirContextOnce()
    {
        std::string shown;
        for (const DiffLine& line : lineDiff("a\r\nb\r\nc\rd\ne\nf\ng", "a\nB\nc\nnew\nd\ne\nf\ng\n", 1))
            shown += concat(line.number, std::string_view(" +-").substr(static_cast<std::size_t>(line.kind), 1),
                            line.text, "|");
        COMPARE_TEXT(shown, "1 a|2-b|2+B|3 c|4+new|5 d|");
    }

    void differencesTurnOneSequenceIntoTheOther()
    {
        QRandomGenerator random(7);
        for (int round = 0; round < 3000; ++round) {
            const auto sequence = [&] {
                std::vector<std::string_view> items(random.bounded(round < 4 ? 4000 : 9));
                std::ranges::generate(items, [&] { return std::string_view("abc").substr(random.bounded(3), 1); });
                return items;
            };
            const auto before = sequence();
            const auto after = sequence();
            std::string patched = joined(before, "");
            for (const Difference& difference : differences(before, after))
                patched.replace(difference.after, difference.removed,
                                joined(after, "").substr(difference.after, difference.added));
            COMPARE_TEXT(patched, joined(after, ""));
        }
    }
};

JOBGATE_TEST_SUITE(LineDiffTest)

} // namespace jobgate::test

#include "line_diff_test.moc"
