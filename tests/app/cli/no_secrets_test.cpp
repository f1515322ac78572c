#include "base/text.h"
#include "support/cli/run_jobgate.h"
#include "support/samples.h"
#include "support/suite.h"
#include "support/temporary_folder.h"

namespace jobgate::test {

/// Plants a secret wherever a person or an agent might leave one, and runs every command that reads that place.
class NoSecretsTest : public QObject {
    Q_OBJECT

private slots:
    void noCommandRepeatsASecret_data()
    {
        QTest::addColumn<QString>("card");
        QTest::addColumn<QString>("policy");
        const auto row = [](const char* name, const std::string& card, const std::string& policy = "") {
            QTest::newRow(name) << QString::fromStdString(card) << QString::fromStdString(policy);
        };
        const auto plan = [](std::string_view from, std::string_view to) { return replaced(planFile, from, to); };
        row("listed file", replaced(routeCard, "fixtures/a.json", "notes.txt"));
        row("goal", replaced(routeCard, "tidy a parser", "why does postgres://app:$PASSWORD@db.corp.internal fail"));
        row("id", routeCard + "id: $TOKEN\n");
        row("team", routeCard + "team: $TOKEN\n");
        row("better home", routeCard + "keep_local: $TOKEN\n");
        row("unknown key", routeCard + "$TOKEN: 1\n");
        row("unknown key's value", routeCard + "password: $PASSWORD\n");
        row("unknown value", replaced(routeCard, "synthetic", "$TOKEN"));
        row("file's name", replaced(routeCard, "fixtures/a.json", "$TOKEN"));
        row("long value", replaced(routeCard, "synthetic", std::string(100, 'x') + " $TOKEN"));
        row("tool", replaced(hostCard, "list_dir", "$TOKEN"));
        row("sink", replaced(hostCard, "local_drafts/", "https://app:$PASSWORD@out.example/"));
        row("comment", replaced(hostCard, "sla: none", "sla: p1 # password: $PASSWORD"));
        row("count", plan("retries: 2", "retries: $TOKEN"));
        row("variable", plan("env: {}", "env: {DB_PASSWORD: $PASSWORD, TZ: Mars}"));
        row("policy's own word", plan("env: {}", "env: {DOOR_PIN: $PASSWORD, TZ: Mars}"), "forbidden_keys: [pin]");
        row("flag", plan("[make, docs]", "[lint, --token, $PASSWORD, /tmp/out]"));
        row("shell", plan("[make, docs]", "[sh, -c, 'curl -u app:$PASSWORD https://a.example']"));
        row("unreadable shell", plan("[make, docs]", "[sh, -c, 'lint --token $PASSWORD \"']"));
        row("host", plan("[]", "['https://app:$PASSWORD@a.example/?k=$TOKEN']"));
        row("token as a host", plan("[]", "[$TOKEN.a.example]"));
        row("uncited key", planFile + "db: {host: db.internal, password: $PASSWORD}\n");
        row("uncited key with the policy's word", planFile + "door: {pin: $PASSWORD}\n", "forbidden_keys: [pin]");
        row("citation", planFile + "umask: 027\ncitations: {umask: 'repo:$TOKEN'}\n");
        row("broken card", "{data_class: synthetic, password: \"$PASSWORD}");
        row("broken card under a plain name", "{data_class: synthetic, note: \"$PASSWORD}");
        row("no card at all", "$PASSWORD\n");
        row("folded goal",
            replaced(routeCard, "tidy a parser", "'why is Authorization: Bearer\n  $PASSWORD$PASSWORD refused'"));
        row("escaped goal", replaced(routeCard, "tidy a parser", R"("a key:\n$TOKEN\n")"));
        row("slash in a URL's password", plan("env: {}", "env: {DB: 'postgres://app:$PASSWORD/x@db.example/a'}"));
        row("token as a login", plan("env: {}", "env: {DSN: 'https://$PASSWORD@a.example/1'}"));
        row("query", plan("[make, docs]", "[curl, 'https://a.example/?sig=$PASSWORD']"));
        row("Oracle's address", plan("env: {}", "env: {TZ: Mars, DB: 'jdbc:oracle:thin:app/$PASSWORD@db:1521'}"));
        row("piped password", plan("[make, docs]", "[sh, -c, 'echo $PASSWORD | docker login --password-stdin']"));
        row("bare repeat", replaced(hostCard, "sla: none", "sla: p1 # $PASSWORD") + "notes: password=$PASSWORD\n");
        row("duplicate key", "password: a\npassword: $PASSWORD\n");
        row("broken card with the policy's pattern", "{data_class: synthetic, a: \"X9$PASSWORD}",
            "secret_patterns: ['X9[a-zA-Z0-9]{12}']");
        row("policy's entry", planFile, "allowed_hosts: ['https://app:$PASSWORD@a.example']");
        row("policy's unknown key", routeCard, "$TOKEN: 1");
        row("policy's reason", plan("[]", "[a.example]"),
            "exceptions: [{rule: host-not-allowed, card: '*', value: a.example, reason: use $TOKEN}]");
        row("policy's list", plan("env: {}", "env: {A: 'secret:B'}"), "secret_names: [$TOKEN]");
    }

    void noCommandRepeatsASecret()
    {
        QFETCH(const QString, card);
        QFETCH(const QString, policy);
        const QString secret = QString::fromStdString(madeUpSecret());
        const auto planted = [&](QString text) {
            return text.replace("$TOKEN", "ghp_" + secret + "Hn3Ws7Bc1Ye5" + secret)
                .replace("$PASSWORD", secret)
                .toStdString();
        };
        const TemporaryFolder folder;
        folder.commit();
        folder.write("jobgate.yaml", policy.isEmpty() ? policyFile : planted(policy));
        folder.write("cards/job.yaml", planted(card));
        folder.write("notes.txt", planted("DB_PASSWORD=$PASSWORD\n"));
        for (const std::string_view command : {"check",
                                               "check --format json",
                                               "check --format sarif",
                                               "check --format junit",

                                               "check --format gitlab",
                                               "check --format markdown",
                                               "check --format csv",
                                               "route --card cards/job.yaml",
                                               "preflight cards/job.yaml",
                                               "plan cards/job.yaml",
                                               "explain cards/job.yaml",
                                               "bundle cards/job.yaml --out out",
                                               "scan .",
                                               "scan . --format json",
                                               "scan . --format sarif",
                                               "scan . --format markdown",
                                               "policy show",
                                               "policy show --format json",
                                               "policy lint",
                                               "policy lint --format json",
                                               "policy lint --format junit",
                                               "policy lint --format csv",
                                               "policy diff",
                                               "policy diff --format json",
                                               "policy diff --format markdown"}) {
            const std::vector<std::string_view> words = split(command, " ");
            const Outcome outcome = runJobgate(folder.path(), {words.begin(), words.end()});
            const std::string said = outcome.out + outcome.err;
            QVERIFY2(!said.empty() && !contains(said, "--help") &&
                         !contains(folded(said), folded(madeUpSecret().substr(0, 8))),
                     concat(command, "\n", said).c_str());
        }
    }

    void noCommandRepeatsASecretInAName()
    {
        const std::string token = concat("ghp_", madeUpSecret(), "Hn3Ws7Bc1Ye5", madeUpSecret());
        const TemporaryFolder folder;
        folder.write("cards/good.yaml", routeCard);
        folder.write("cards/planned.yaml", concat(routeCard, "plan: agent/plans/", token, ".yaml\n"));
        folder.write(concat("agent/plans/", token, ".yaml"), planFile);
        folder.write(concat("cards/", token, ".yaml"), routeCard);
        folder.write(concat("cards/", token, "/notes.txt"), token);
        folder.commit();
        folder.git({"branch", token});
        for (const std::string_view command :
             split("check|check --format json|check --format sarif|check --format csv|scan .|scan . --format json|"
                   "route --card cards/@.yaml|explain cards/@.yaml|check @|check --since @|check --since a/@|"
                   "check --policy-ref a/@|policy diff @|policy diff a/@|policy show --team @|policy show --team a/@|"
                   "policy add timezone UTC --team a/@|guard status cards/@.yaml|guard reset cards/@.yaml|"
                   "packet record cards/good.yaml --base a/@|check --format @|check --@|@|new a/@",
                   "|")) {
            const std::string line =
                contains(command, "@") ? replaced(std::string(command), "@", token) : std::string(command);
            const std::vector<std::string_view> words = split(line, " ");
            const Outcome outcome = runJobgate(folder.path(), {words.begin(), words.end()});
            const std::string said = outcome.out + outcome.err;
            QVERIFY2(!said.empty() && !contains(said, madeUpSecret()), concat(command, "\n", said).c_str());
        }
        VERIFY_CONTAINS(runJobgate(folder.path(), {"check"}).out, "The file's name holds a secret");
    }
};

JOBGATE_TEST_SUITE(NoSecretsTest)

} // namespace jobgate::test

#include "no_secrets_test.moc"
