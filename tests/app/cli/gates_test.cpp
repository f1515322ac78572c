#include "support/cli/run_jobgate.h"
#include "support/samples.h"
#include "support/suite.h"
#include "support/temporary_folder.h"

namespace jobgate::test {

class GateCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_folder.emplace();
        m_folder->write("allow.yaml", policyFile);
        m_folder->write("route.yaml", routeCard);
        m_folder->write("host.yaml", hostCard);
        m_folder->write("plan.yaml", planFile);
    }

    void routePrintsTheVenue()
    {
        const Outcome outcome = run({"route", "--card", "route.yaml"});
        QCOMPARE(outcome.status, 0);
        COMPARE_TEXT(outcome.out, R"({
  "venue": "free_remote_sketch",
  "reasons": [
    "Synthetic data, and nothing changes outside this machine"
  ],
  "remote_may_see_files": true,
  "remote_may_effect": false
}
)");
    }

    void routeExitsByVenueAndAssertion()
    {
        m_folder->write("env.yaml", replaced(routeCard, "fixtures/a.json", ".env"));
        m_folder->write("deploy.yaml", replaced(routeCard, "local_write", "external_effect"));
        m_folder->write("home.yaml", replaced(routeCard, "synthetic", "restricted"));
        m_folder->write("broken.yaml", "files: [");
        QCOMPARE(run({"route", "--card", "route.yaml", "--assert-venue", "refuse"}).status, 2);
        QCOMPARE(run({"route", "--card", "env.yaml"}).status, 3);
        QCOMPARE(run({"route", "--card", "env.yaml", "--assert-venue", "local_static"}).status, 0);
        QCOMPARE(run({"route", "--card", "deploy.yaml", "--assert-venue", "refuse"}).status, 3);
        QCOMPARE(run({"route", "--card", "home.yaml"}).status, 0);
        QCOMPARE(run({"route", "--card", "broken.yaml"}).status, 3);
        QCOMPARE(run({"route", "--card", "gone.yaml"}).status, 2);
        QCOMPARE(run({"route", "--card", "."}).status, 2);
    }

    void preflightAnswersOnTheRightStream()
    {
        COMPARE_TEXT(run({"preflight", "host.yaml"}).out, "ALLOW_SANDBOX\n");
        m_folder->write("host.yaml", replaced(hostCard, "sla: none", "sla: p1"));
        const Outcome outcome = run({"preflight", "host.yaml"});
        QCOMPARE(outcome.status, 1);
        COMPARE_TEXT(outcome.out, "");
        COMPARE_TEXT(outcome.err, "REFUSE\n- `sla: p1` needs a contracted endpoint (host.yaml:6:6) [sla-promised]\n");
    }

    void planTakesItsAllowlistEitherWay()
    {
        COMPARE_TEXT(run({"plan", "plan.yaml", "allow.yaml"}).out, "assumption gate passed\n");
        COMPARE_TEXT(run({"plan", "plan.yaml", "--policy", "allow.yaml"}).out, "assumption gate passed\n");
        const Outcome without = run({"plan", "plan.yaml"});
        QCOMPARE(without.status, 1);
        VERIFY_CONTAINS(without.out, "assumption gate failed:\n- `./tmp/ci` is not an allowed working directory");
        VERIFY_CONTAINS(without.out, "this plan is fiction\n- Better home: a local fixture VM\n");
    }

    void aCardWithoutTheSectionIsRefused()
    {
        const Outcome route = run({"route", "--card", "host.yaml"});
        QCOMPARE(route.status, 3);
        VERIFY_CONTAINS(route.out, "\"venue\": \"refuse\"");
        COMPARE_TEXT(run({"preflight", "route.yaml"}).err, "REFUSE\n- route.yaml has no host section\n");
        COMPARE_TEXT(run({"plan", "route.yaml"}).out, "assumption gate failed:\n- route.yaml has no plan\n");
    }

    void aLocalJobDoesNotPassForAFreeHost()
    {
        m_folder->write("host.yaml", hostCard + "keep_local: the lab\n");
        COMPARE_TEXT(run({"preflight", "host.yaml"}).err, "REFUSE\n- Moved to `the lab`\n");
    }

private:
    Outcome run(std::vector<std::string> arguments) const { return runJobgate(m_folder->path(), std::move(arguments)); }

    std::optional<TemporaryFolder> m_folder;
};

JOBGATE_TEST_SUITE(GateCommandsTest)

} // namespace jobgate::test

#include "gates_test.moc"
