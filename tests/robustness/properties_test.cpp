#include "base/text.h"
#include "robustness/program.h"
#include "robustness/random_jobs.h"
#include "support/suite.h"
#include "workspace/check.h"

#include <QScopeGuard>
#include <QThreadPool>

#include <set>

namespace jobgate::test {
namespace {

bool isAccepted(const Verdict& job)
{
    return job.status == Status::Ready || job.status == Status::Local;
}

/// How many jobs are refused that were not. Fails the test if any has gone the other way, or has moved.
int tightened(const Report& before, const Report& after)
{
    int count = 0;
    for (std::size_t i = 0; i < before.jobs.size(); ++i) {
        const Verdict& was = before.jobs[i];
        const Verdict& is = after.jobs.at(i);
        if (isAccepted(is) && (was.status != is.status || was.venue != is.venue))
            QTest::qFail(concat("Loosened:\n", is.source->text()).c_str(), __FILE__, __LINE__);
        count += isAccepted(was) && !isAccepted(is) ? 1 : 0;
    }
    return count;
}

/// All of a verdict that does not depend on how the card is written.
std::string essenceOf(const Verdict& job)
{
    std::multiset<std::string_view> rules;
    for (const Finding& finding : job.findings)
        rules.insert(finding.rule->name);
    return concat(nameOf(job.status), " ", job.venue ? nameOf(*job.venue) : "", " ", joined(rules, " "));
}

} // namespace

/// What holds of every card, tried on seeded random ones.
class PropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void addingABanNeverLoosens()
    {
        Dice dice(1);
        const RandomWorkspace workspace(dice, 200);
        const Report before = workspace.judged();
        for (const std::string_view ban :
             split("forbidden_tools: [list_dir]|forbidden_data_classes: [public_repo]|forbidden_sinks: [notes]|"
                   "forbidden_keys: [mode]|forbidden_commands: [make]|forbidden_hosts: ['*.corp.example']|"
                   "sensitive_files: ['*.py']|job_classes_blocked_on_free_host: [lint]|required_sections: [host]|"
                   "secret_patterns: ['margin=[0-9]+']|max_retries: 0|max_tool_calls: 5|max_wall_clock_s: 100",
                   "|")) {
            workspace.write("cards/jobgate.yaml", ban);
            QVERIFY2(tightened(before, workspace.judged()) > 0, std::string(ban).c_str());
        }
    }

    void addingAFileNeverLoosens()
    {
        Dice dice(2);
        RandomWorkspace workspace(dice, 200);
        for (int round = 0; round < 4; ++round) {
            const Report before = workspace.judged();
            for (RandomJob& job : workspace.jobs) {
                if (const auto files = std::ranges::find(job, "files", &RandomKey::name); files != job.end())
                    files->values.insert(files->values.begin() + std::ptrdiff_t(dice.below(files->values.size() + 1)),
                                         randomFile(dice));
            }
            workspace.writeJobs();
            QVERIFY(tightened(before, workspace.judged()) > 0);
        }
    }

    void respellingChangesNothing()
    {
        Dice dice(3);
        const RandomWorkspace workspace(dice, 200);
        const Report before = workspace.judged();
        for (int round = 0; round < 5; ++round) {
            workspace.writeJobs(&dice);
            const Report after = workspace.judged();
            QCOMPARE(after.jobs.size(), before.jobs.size());
            for (std::size_t i = 0; i < before.jobs.size(); ++i)
                QVERIFY2(essenceOf(after.jobs[i]) == essenceOf(before.jobs[i]),
                         concat(essenceOf(before.jobs[i]), " became ", essenceOf(after.jobs[i]), " as\n",
                                after.jobs[i].source->text())
                             .c_str());
        }
    }

    void restrictedDataNeverGoesRemote()
    {
        Dice dice(4);
        RandomWorkspace workspace(dice, 400);
        for (RandomJob& job : workspace.jobs) {
            std::erase_if(job, [](const RandomKey& key) { return key.name == "data_class"; });
            job.push_back({"data_class", {"restricted"}});
        }
        workspace.writeJobs(&dice);
        std::string policy = "allowed_data_classes: [restricted, public_docs]\nexceptions:\n";
        for (const char* rule : {"forbidden-data-class", "data-class-not-allowed", "local-job-on-free-host"}) {
            for (const char* value : {"restricted", "free_inference"})
                policy += concat("- {rule: ", rule, ", card: '*', value: ", value, ", reason: Hurry}\n");
        }
        workspace.write("jobgate.yaml", policy);
        const Report report = workspace.judged();
        QVERIFY(report.summary.count(Status::Local) > 0);
        for (const Verdict& job : report.jobs)
            QVERIFY2(job.status != Status::Ready && job.venue == Venue::LocalStatic && !job.remoteMaySeeFiles(),
                     job.source->text().c_str());
    }

    void theSingleGatesAgreeWithCheck()
    {
        Dice dice(5);
        const RandomWorkspace workspace(dice, 100);
        const Report report = workspace.judged();
        for (const Status status : allStatuses)
            QVERIFY(report.summary.count(status) > 0);
        for (std::size_t i = 0; i < report.jobs.size(); ++i) {
            const Verdict& job = report.jobs[i];
            const auto has = [&](const char* key) {
                return std::ranges::count(workspace.jobs[i], key, &RandomKey::name) > 0;
            };
            const bool ready = job.status == Status::Ready;
            const Outcome route = runWords(workspace, "route --card " + job.path);
            const Outcome preflight = runWords(workspace, "preflight " + job.path);
            const Outcome plan = runWords(workspace, "plan " + job.path);
            QCOMPARE(route.status, has("side_effect") && isAccepted(job) ? 0 : 3);
            QCOMPARE(preflight.status, has("host_class") && ready ? 0 : 1);
            QCOMPARE(plan.status, has("plan") && ready ? 0 : 1);
            VERIFY_CONTAINS(route.out, concat("\"venue\": \"", has("side_effect") ? nameOf(*job.venue) : "refuse"));
            for (const Finding& finding : job.findings) {
                for (const std::string& said : {route.out, preflight.err, plan.out})
                    QVERIFY2(!finding.isError() || contains(said, finding.rule->name), said.c_str());
            }
        }
    }

    void oneThreadAndManyAgree()
    {
        Dice dice(6);
        const RandomWorkspace workspace(dice, 1000);
        QThreadPool& pool = *QThreadPool::globalInstance();
        const auto restore = qScopeGuard([&pool, threads = pool.maxThreadCount()] { pool.setMaxThreadCount(threads); });
        for (const char* command : {"check --format json", "check", "scan . --format json"}) {
            pool.setMaxThreadCount(1);
            const std::string alone = runWords(workspace, command).out;
            QVERIFY(contains(alone, "secret-in-file"));
            pool.setMaxThreadCount(8);
            QVERIFY2(runWords(workspace, command).out == alone, command);
        }
    }
};

JOBGATE_TEST_SUITE(PropertiesTest)

} // namespace jobgate::test

#include "properties_test.moc"
