#include "base/text.h"
#include "support/cli/run_jobgate.h"
#include "support/suite.h"
#include "support/temporary_folder.h"
#include "workspace/check_context.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace jobgate {
namespace {

constexpr std::string_view committedPolicy =
    "working_directory: [.]\ntimezone: [UTC]\nmax_retries: 3\nteams_may_add: [allowed_hosts]\n";

std::string planWith(std::string_view more, int retries = 1, std::string_view jobClass = "docs")
{
    return concat("job_class: ", jobClass, "\nworking_directory: .\ntimezone: UTC\nretries: ", retries, "\n", more,
                  "\n");
}

std::string routeCardOf(std::string_view dataClass, std::string_view effect, std::string_view more = "")
{
    return concat("goal: g\ndata_class: ", dataClass, "\nside_effect: ", effect, "\nfiles: [a.txt]\n", more, "\n");
}

struct PolicyRepository : test::TemporaryFolder {
    PolicyRepository()
    {
        write("jobgate.yaml", committedPolicy);
        write("a.txt", "text\n");
    }

    test::Outcome run(std::string_view words) const
    {
        const std::vector<std::string_view> parts = split(words, " ");
        return test::runJobgate(path(), {parts.begin(), parts.end()});
    }

    QJsonObject json(std::string_view words) const
    {
        return QJsonDocument::fromJson(QByteArray::fromStdString(run(concat(words, " --format json")).out)).object();
    }

    /// Each job's name, status and rules.
    std::string verdicts(std::string_view options) const
    {
        QStringList words;
        for (const auto job : json(concat("check ", options))["jobs"].toArray()) {
            words << job.toObject()["id"].toString() + ":" + job.toObject()["status"].toString();
            for (const auto finding : job.toObject()["findings"].toArray())
                words << finding.toObject()["rule"].toString();
        }
        return words.join(' ').toStdString();
    }

    void remove(const std::string& name) const { std::filesystem::remove_all(path() / name); }
};

class PolicyCommandTest : public QObject {
    Q_OBJECT

private slots:
    void aBranchCannotApproveItself()
    {
        const PolicyRepository folder;
        folder.write("cards/pay/jobgate.yaml", "job_classes_blocked_on_free_host: [docs]");
        folder.write("Dockerfile", "USER app\n");
        folder.commit();
        folder.remove("cards/pay/jobgate.yaml");
        folder.write("cards/pay/a.yaml", planWith(""));
        folder.write("cards/web/jobgate.yaml", "allowed_hosts: [a.example]");
        folder.write("cards/web/b.yaml", planWith("egress_hosts: [a.example]"));
        folder.write("Dockerfile", "USER root\n");
        folder.write("cards/c.yaml", planWith("user: root\ncitations: {user: 'repo:Dockerfile'}"));
        folder.write("jobgate.yaml", concat(committedPolicy, "ignore: [d.yaml]"));
        folder.write("cards/d.yaml", planWith("", 9));
        folder.commit();
        COMPARE_TEXT(folder.verdicts(""), "c:ready a:ready b:ready");
        COMPARE_TEXT(folder.verdicts("--policy-ref HEAD~1"), "c:blocked user-not-allowed d:blocked retries-over-budget "
                                                             "a:blocked blocked-job-class b:blocked host-not-allowed");
        QCOMPARE(folder.run("plan cards/pay/a.yaml --policy-ref HEAD~1").status, 1);
        QCOMPARE(folder.run("plan cards/pay/a.yaml --policy-ref HEAD").status, 0);
    }

    void aScanTakesItsPatternsFromTheRef()
    {
        const PolicyRepository folder;
        folder.write("jobgate.yaml", "secret_patterns: ['zq[0-9]{9}']");
        folder.commit();
        folder.write("jobgate.yaml", "{}");
        folder.write("a.txt", "zq123456789\n");
        QCOMPARE(folder.run("scan a.txt").status, 0);
        QCOMPARE(folder.run("scan a.txt --policy-ref HEAD").status, 1);
    }

    void aRefIsReadBelowTheTopLevelAndThroughLinks()
    {
        const PolicyRepository folder;
        folder.write("policies/org.yaml", concat(committedPolicy, "allowed_signers: ../keys"));
        folder.write("keys", "a@x ssh-ed25519 AAAAone\n");
        folder.write("app/cards/ü a.yaml", planWith(""));
        folder.link("app/jobgate.yaml", "../policies/org.yaml");
        folder.commit();
        folder.write("policies/org.yaml", "{}");
        folder.write("keys", "b@x ssh-ed25519 AAAAtwo\n");
        COMPARE_TEXT(folder.verdicts("--root app --policy-ref HEAD"), "ü a:ready");
        const CheckContextPtr context = *CheckContext::open({.root = folder.path() / "app", .policyRef = "HEAD"});
        const PolicyReader reader = context->policyReader();
        COMPARE_TEXT((*reader.allowedSigners(*reader.organisation()))->text(), "a@x ssh-ed25519 AAAAone\n");
        folder.remove("policies");
        folder.write("app/cards/ü a.yaml", planWith("", 2));
        COMPARE_TEXT(folder.verdicts("--root app --policy policies/org.yaml --policy-ref HEAD --since HEAD"),
                     "ü a:blocked retries-grew");
    }

    void aRefThatCannotBeReadIsExplained()
    {
        const PolicyRepository folder;
        folder.write("cards/a.yaml", planWith(""));
        const auto refusal = [&](std::string_view words) {
            const test::Outcome outcome = folder.run(words);
            return outcome.status == 2 && outcome.out.empty() ? outcome.err : "";
        };
        VERIFY_CONTAINS(refusal("policy diff"), "is in no git repository");
        folder.write("jobgate.yaml", "nonsense: 1");
        folder.commit();
        folder.write("jobgate.yaml", committedPolicy);
        folder.commit();
        VERIFY_CONTAINS(refusal("check --policy-ref nope"), "no commit named `nope`");
        VERIFY_CONTAINS(refusal("check --since=--output=x"), "is not a git ref");
        VERIFY_CONTAINS(refusal("policy diff HEAD~1"), "the policy at `HEAD~1` is invalid");
        folder.git({"clone", "--quiet", "--depth=1", "file://" + folder.path().string(), "shallow"});
        VERIFY_CONTAINS(refusal("check --root shallow --since HEAD~1"), "shallow clone");
    }

    void retriesMayGrowOnlyWithTheirBudget()
    {
        const PolicyRepository folder;
        const std::string notes =
            "notes: enough lines\ndescription: for git to tell\ntitle: that this is the same file";
        for (const char* name : {"cards/same.yaml", "cards/grown.yaml", "cards/old/moved.yaml", "agent/plans/p.yaml"})
            folder.write(name, planWith(""));
        folder.write("cards/named.yaml", planWith(notes));
        folder.write("cards/cites.yaml", routeCardOf("synthetic", "none", "plan: agent/plans/p.yaml"));
        folder.commit();
        folder.git({"mv", "cards/named.yaml", "cards/renamed.yaml"});
        folder.write("cards/renamed.yaml", planWith(notes, 2));
        folder.remove("cards/old");
        for (const char* name : {"cards/grown.yaml", "cards/web/moved.yaml", "cards/new.yaml", "agent/plans/p.yaml"})
            folder.write(name, planWith("", 2));
        COMPARE_TEXT(folder.verdicts("--since HEAD"),
                     "cites:blocked retries-grew grown:blocked retries-grew new:ready renamed:blocked retries-grew "
                     "same:ready moved:blocked retries-grew");
        folder.write("jobgate.yaml", "working_directory: [.]\ntimezone: [UTC]\nmax_retries: 4");
        QCOMPARE(folder.run("check --since HEAD").status, 0);
        QCOMPARE(folder.run("check --since HEAD --policy-ref HEAD").status, 1);
    }

    void milderLabelsWarn()
    {
        const PolicyRepository folder;
        folder.write("cards/a.yaml", routeCardOf("restricted", "none"));
        folder.write("cards/b.yaml", routeCardOf("synthetic", "external_effect"));
        folder.write("cards/c.yaml", planWith("", 1, "incident-triage"));
        folder.write("cards/d.yaml", routeCardOf("synthetic", "none"));
        folder.commit();
        folder.write("cards/a.yaml", routeCardOf("public_repo", "none"));
        folder.write("cards/b.yaml", routeCardOf("synthetic", "none"));
        folder.write("cards/c.yaml", planWith(""));
        folder.write("cards/d.yaml", routeCardOf("public_repo", "local_write"));
        COMPARE_TEXT(folder.verdicts("--since HEAD"),
                     "a:ready looser-label b:ready looser-label c:ready left-blocked-class d:ready");
    }

    void diffNamesChangesFlipsAndFiles()
    {
        const PolicyRepository folder;
        folder.write("cards/web/jobgate.yaml", "sensitive_files: [a.txt]");
        folder.write("cards/web/a.yaml", routeCardOf("synthetic", "none"));
        folder.commit();
        folder.write("cards/web/jobgate.yaml", "# tidied\nsensitive_files:\n  - {value: A.txt, reason: new}\n");
        COMPARE_TEXT(folder.run("policy diff").out, "The policy means the same as at `HEAD`.\n");
        folder.write("cards/web/jobgate.yaml", "sensitive_files: [a.txt, b.txt]");
        QCOMPARE(folder.run("policy diff").status, 0);
        folder.remove("cards/web/jobgate.yaml");
        QCOMPARE(folder.run("policy diff").status, 1);
        const QJsonObject diff = folder.json("policy diff");
        const QJsonObject change = diff["changes"][0].toObject();
        QCOMPARE(QJsonArray({change["team"], change["key"], change["value"], change["direction"]}),
                 QJsonArray({"cards/web", "sensitive_files", "a.txt", "widens"}));
        QCOMPARE(diff["jobs"].toArray(),
                 QJsonArray({QJsonObject{
                     {"path", "cards/web/a.yaml"}, {"id", "a"}, {"before", "blocked"}, {"after", "ready"}}}));
        QCOMPARE(diff["exposed_files"].toArray(), QJsonArray({"a.txt"}));
    }

    void diffSeesSignersAndTeamsOutsideTheJobFolders()
    {
        const PolicyRepository folder;
        folder.write("jobgate.yaml", concat(committedPolicy, "allowed_signers: keys"));
        folder.write("keys", "a@x ssh-ed25519 AAAAone\n");
        folder.write("cards/a.yaml", planWith(""));
        folder.write("apps/shop/jobgate.yaml", "forbidden_tools: [x]");
        folder.write("fixtures/jobgate.yaml", "broken: [");
        folder.commit();
        QCOMPARE(folder.run("policy diff").status, 0);
        folder.write("keys", "a@x ssh-ed25519 AAAAone\nb@x ssh-ed25519 AAAAtwo\n");
        folder.write("apps/shop/jobgate.yaml", "{}");
        const std::string out = folder.run("policy diff").out;
        VERIFY_CONTAINS(out, "Forbidden tools: x for apps/shop (removed)");
        VERIFY_CONTAINS(out, "Allowed signers: b@x for everyone (key added)");
    }

    void whatAPolicySaysStaysTextAndSecretsStayHidden()
    {
        const PolicyRepository folder;
        folder.write("cards/a.yaml", planWith(""));
        folder.commit();
        folder.write("jobgate.yaml", concat(committedPolicy, "secret_patterns: ['zq[0-9]{9}']\n",
                                            "secret_names: [{value: zq123456789, reason: \"was zq987654321\\e[2J\"}]\n",
                                            "container_users: [\"``@all <b>x</b> |\\e# y\"]\n"));
        VERIFY_CONTAINS(folder.run("policy diff --format markdown").out,
                        "- Container users: ``` ``@all <b>x</b> |<U+001B># y ```");
        for (const char* command : {"diff", "diff --format json", "diff --format markdown", "show",
                                    "show --format json", "lint", "lint --format json"}) {
            const std::string out = folder.run(concat("policy ", command)).out;
            VERIFY_CONTAINS(out, "••••");
            QVERIFY2(!contains(out, "23456") && !contains(out, "87654") && !contains(out, "\x1b"), out.c_str());
        }
    }

    void showGivesSourcesAndUses()
    {
        const PolicyRepository folder;
        folder.write("cards/web/jobgate.yaml", "allowed_hosts: [{value: a.example, ticket: WEB-1}]\nmax_retries: 2");
        folder.write("cards/web/a.yaml", planWith("egress_hosts: [a.example]"));
        folder.write("cards/b.yaml", planWith(""));
        VERIFY_CONTAINS(folder.run("policy show").out, "UTC  jobgate.yaml:2  2 jobs");
        VERIFY_CONTAINS(folder.run("policy show --team web").out, "a.example  cards/web/jobgate.yaml:1  1 job  WEB-1");
        const QJsonObject shown = folder.json("policy show --team cards/web");
        QCOMPARE(shown["keys"]["max_retries"].toArray().size(), 1);
        QCOMPARE(shown["keys"]["max_retries"][0]["value"].toString(), "2");
        QCOMPARE(folder.run("policy show --team nobody").status, 2);
    }

    void lintExitsByItsFindings()
    {
        const PolicyRepository folder;
        folder.write("cards/a.yaml", planWith(""));
        QCOMPARE(folder.run("policy lint").status, 0);
        folder.write("cards/jobgate.yaml", "allowed_hosts: [a.example]");
        QCOMPARE(folder.run("policy lint").status, 1);
        QCOMPARE(folder.json("policy lint")["findings"].toArray()[0].toObject()["rule"].toString(), "unused-entry");
        folder.write("cards/jobgate.yaml", "locale: [C]");
        QCOMPARE(folder.run("policy lint").status, 2);
    }
};

JOBGATE_TEST_SUITE(PolicyCommandTest)

} // namespace
} // namespace jobgate

#include "policy_test.moc"
