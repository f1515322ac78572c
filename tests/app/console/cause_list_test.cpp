#include "app/console/open_sample.h"
#include "console/failures/cause_list.h"
#include "support/suite.h"

namespace jobgate::console {

class CauseListTest : public QObject {
    Q_OBJECT

private slots:
    void listsCausesAndTheirJobs()
    {
        OpenSample<CauseList> sample;
        const QAbstractItemModelTester jobsTester(sample.list.jobs());
        QCOMPARE(sample.list.headline(), "3 causes hold back 3 jobs");
        QCOMPARE(columnOf(sample.list, &CauseInfo::jobCount), "2 1 1");
        QCOMPARE(columnOf(sample.list, &CauseInfo::opensGroup), "true false true");
        QCOMPARE(columnOf(*sample.list.jobs(), &OccurrenceRowInfo::place),
                 "cards/data/bump.yaml:10 cards/web/build.yaml:10");
        sample.list.jobs()->select(1);
        QVERIFY(sample.list.command().endsWith("jobgate explain cards/web/build.yaml"));
        sample.list.showRemaining();
        QCOMPARE(sample.list.detail().rule, "retries-over-budget");
        QCOMPARE(columnOf(*sample.list.jobs(), &OccurrenceRowInfo::name), "build");
    }

    void narrowsByTeamAndBySearch()
    {
        OpenSample<CauseList> sample;
        sample.list.setProperty("team", "data");
        QCOMPARE(columnOf(sample.list, &CauseInfo::tone), "blocked invalid");
        QCOMPARE(columnOf(*sample.list.jobs(), &OccurrenceRowInfo::name), "bump");
        sample.list.setProperty("search", "duplicate");
        QCOMPARE(sample.list.headline(), "1 cause holds back 1 job");
        sample.list.setProperty("search", "absent");
        QVERIFY(!sample.list.detail().exists);
        QCOMPARE(sample.list.heldBack(), 3);
    }

    void keepsTheCauseWhenItsRankChanges()
    {
        OpenSample<CauseList> sample;
        for (const char* card : {"cards/a.yaml", "cards/b.yaml"})
            sample.folder.write(card, test::sampleCard("api.example", 9));
        QTRY_COMPARE(columnOf(sample.list, &CauseInfo::jobCount), "3 2 1");
        QCOMPARE(sample.list.currentRow(), 1);
        QCOMPARE(sample.list.jobs()->currentPath(), "cards/data/bump.yaml");
    }
};

JOBGATE_TEST_SUITE(CauseListTest)

} // namespace jobgate::console

#include "cause_list_test.moc"
