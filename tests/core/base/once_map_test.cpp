#include "base/once_map.h"
#include "support/suite.h"
#include "system/parallel.h"

namespace jobgate {

class OnceMapTest : public QObject {
    Q_OBJECT

private slots:
    void makesEachValueOnceWhicheverThreadAsks()
    {
        constexpr std::size_t keys = 5000;
        OnceMap<std::size_t> map;
        std::atomic<std::size_t> made = 0;
        std::vector<const std::size_t*> answers(4 * keys);
        parallelFor(answers.size(), 1, [&](std::size_t i) {
            answers[i] = &map.get(concat("key ", i / 4), [&] {
                ++made;
                return i / 4;
            });
        });
        QCOMPARE(made.load(), keys);
        for (std::size_t i = 0; i < answers.size(); ++i) {
            QCOMPARE(answers[i], answers[i - (i % 4)]);
            QCOMPARE(*answers[i], i / 4);
        }
        std::size_t sum = 0;
        map.forEach([&](std::size_t value) { sum += value; });
        QCOMPARE(sum, keys * (keys - 1) / 2);
    }

    void triesAgainAfterAFailure()
    {
        OnceMap<int> map;
        QVERIFY_THROWS_EXCEPTION(std::bad_alloc, map.get("key", []() -> int { throw std::bad_alloc(); }));
        QCOMPARE(map.get("key", [] { return 7; }), 7);
    }
};

JOBGATE_TEST_SUITE(OnceMapTest)

} // namespace jobgate

#include "once_map_test.moc"
