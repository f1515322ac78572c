#include "policy/diff.h"
#include "policy/edit/policy_edit.h"
#include "policy/shown.h"
#include "support/samples.h"
#include "support/suite.h"

namespace jobgate::test {

class RunnerTest : public QObject {
    Q_OBJECT

private slots:
    void fillsInDefaultsOrNamesTheFault_data()
    {
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* entry, const char* expected) { QTest::newRow(entry) << entry << expected; };
        row("claude",
            "claude||anthropic|https://api.anthropic.com||ANTHROPIC_API_KEY|synthetic, public_repo, public_docs|");
        row("Codex", "codex||openai-responses|https://api.openai.com/v1||OPENAI_API_KEY|");
        row("gemini", "gemini||gemini|https://generativelanguage.googleapis.com||GEMINI_API_KEY|");
        row("{name: claude, endpoint: 'https://llm.example/'}", "claude||anthropic|https://llm.example|||");
        row("{name: claude, endpoint: 'HTTPS://API.anthropic.com:443/'}",
            "|https://api.anthropic.com||ANTHROPIC_API_KEY|");
        row("{name: a, agent: sketch, endpoint: 'http://[::1]:81/v1', model: m, key: '${A_KEY}'}",
            "sketch||openai-chat|http://[::1]:81/v1|m|A_KEY|");
        row("{name: copilot, api: Anthropic, endpoint: 'http://localhost:81', model: m}", "copilot||anthropic|");
        row("{name: a, command: [run, '{goal}', a b]}", "|run {goal} 'a b'||||");
        row("{name: a, command: 'run --task \"{goal} now\"'}", "|run --task '{goal} now'||||");
        row("{name: claude, Data Classes: Internal-Code, toolchains: yes}", "|internal_code|true");
        row("claud", "did you mean `claude`?");
        row("sketch", "needs an `endpoint` and a `model`");
        row("{name: copilot, endpoint: 'https://a.example'}", "needs an `endpoint` and a `model`");
        row("{agent: claude}", "a mapping with a `name`");
        row("{name: claude, api: gemini}", "speaks only `anthropic`");
        row("{name: claude, api: openai}", "is not an API");
        row("{name: claude, endpoint: 'http://llm.example'}", "unencrypted");
        row("{name: claude, endpoint: 'http://127.0.0.1.example'}", "unencrypted");
        row("{name: claude, endpoint: llm.example}", "is not an address");
        row("{name: claude, endpoint: 'https://a:b@llm.example'}", "holds a login");
        row("{name: claude, endpoint: 'https://llm.example/?a=b'}", "has a query");
        row("{name: a, command: [run], endpoint: 'https://llm.example'}", "needs an `api`");
        row("{name: a, agent: claude, command: [run]}", "not both");
        row("{name: a, command: [run, {goal}]}", "is not a list of words");
        row("{name: a, command: 'run | tee log'}", "needs a shell");
        row("{name: a, command: []}", "names no program");
        row("{name: claude, toolchains: true}", "needs `internal_code`");
        row("{name: claude, data_classes: [intenal_code]}", "did you mean `internal_code`?");
        row("{name: claude, data_classes: 'synthetic, public_repo'}", "looks like a list");
        row("{name: claude, endpont: 'https://a.example'}", "did you mean `endpoint`?");
        row("claude, {name: Claude, model: m}", "Another runner has this name");
    }

    void fillsInDefaultsOrNamesTheFault()
    {
        QFETCH(const QString, entry);
        QFETCH(const QString, expected);
        const auto layer = layerOf(concat("runners: [", entry.toStdString(), "]"));
        std::vector<std::string> parts;
        parts.reserve(runnerKeys.size());
        for (const EntryKey& key : runnerKeys)
            parts.push_back(layer ? runnerDetail(*(*layer)->setting("runners")->entries.at(0).runner, key.name) : "");
        VERIFY_CONTAINS(layer ? joined(parts, "|") : layer.error().front().message, expected.toStdString());
    }

    void aKeyInPlaceOfItsNameIsRefused()
    {
        for (const std::string& key : {madeUpSecret(), std::string("hunter2"), std::string("QZ81KD02MX77PL45")}) {
            const auto layer = layerOf(concat("runners: [{name: claude, key: ", key, "}]"));
            VERIFY_CONTAINS(layer.error().at(0).message, "may be the key itself");
        }
    }

    void onlyThoseInForceAreListed()
    {
        const auto tree = treeOf("teams_may_add: [runners]\nforbidden_hosts: ['*.openai.com']\n"
                                 "runners: [{name: claude, expires: 2020-01-01}, codex, gemini]",
                                 "runners: [gemini, {name: own, command: [run]}]");
        COMPARE_TEXT(namesIn(*tree->policyFor(".")), "gemini");
        COMPARE_TEXT(namesIn(*tree->policyFor("web/a.yaml")), "gemini own");
        QVERIFY(runnerNamed(*tree->policyFor("web"), "Own"));
        QVERIFY(!runnerNamed(*tree->policyFor("web"), "codex"));
    }

    void aTeamCannotRedefineARunner()
    {
        const auto tree = treeOf("teams_may_add: [runners]\nrunners: [{name: claude, expires: 2020-01-01}]",
                                 "runners: [{name: claude, endpoint: 'https://a.example'}]");
        COMPARE_TEXT(tree.error().at(0).message, "A team cannot redefine the runner `claude`");
    }

    void anOuterPolicyAllowsNothing()
    {
        const auto outer = readOuterLayer(
            std::make_shared<const Source>("../jobgate.yaml", "runners: [claude]\ntoolchains: [/srv]"), "..", "a", {});
        const auto policy = Policy(today()).with(*outer);
        COMPARE_TEXT(namesIn(*policy), "");
        QCOMPARE(toolchainsIn(*policy), toolchainsIn(Policy(today())));
    }

    void toolchainsAddToTheBuiltInOnes()
    {
        const auto tree = treeOf("toolchains: ['$HOME/sdks/zig/']");
        const Policy& policy = *tree->policyFor(".");
        COMPARE_TEXT(toolchainsIn(policy).back()->normal, "~/sdks/zig");
        QVERIFY(policy.match("toolchains", "~/.cargo/registry/index"));
        for (const char* logins : {"~/.cargo/credentials.toml", "~/.m2/settings.xml", "~/.gradle/gradle.properties",
                                   "~/.npmrc", "~/.nuget/NuGet", "~/.gem/credentials", "~/.local/share/keyrings"})
            QVERIFY2(!policy.match("toolchains", logins), logins);
        for (const char* bad : {"~", "~/", "/", "//.", "~/a/..", "/opt/../etc", "sdks", "~bob/sdk", "~/sdk*"})
            QVERIFY2(!layerOf(concat("toolchains: ['", bad, "']")), bad);
    }

    void diffSaysWhatChanged_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* before, const char* after, const char* expected) {
            QTest::addRow("%s to %s", before, after) << before << after << expected;
        };
        row("name: claude", "name: Claude, key: ANTHROPIC_API_KEY, reason: r", "");
        row("name: claude", "name: claude, key: OTHER", "widens: key changed from `ANTHROPIC_API_KEY` to `OTHER`");
        row("name: claude, key: K", "name: claude, key: K, endpoint: 'https://a.example'",
            "widens: endpoint changed from `https://api.anthropic.com` to `https://a.example`");
        row("name: a, command: [x]", "name: a, command: [x, y]", "widens: command changed from `x` to `x y`");
        row("name: claude", "name: claude, data_classes: [synthetic, public_docs]",
            "narrows: may no longer see `public_repo`");
        row("name: claude, data_classes: synthetic", "name: claude, data_classes: internal_code, toolchains: true",
            "widens: may now see `internal_code`, toolchains; narrows: may no longer see `synthetic`");
        row("name: claude, expires: 2020-01-01", "name: claude", "widens: no longer expires");
        row("name: claude", "name: a, command: [x], data_classes: synthetic",
            "widens: added: `x` with no network; may see `synthetic`; narrows: removed");
    }

    void diffSaysWhatChanged()
    {
        QFETCH(const QString, before);
        QFETCH(const QString, after);
        QFETCH(const QString, expected);
        const auto treeWith = [](const QString& entry) {
            return *treeOf(concat("runners: [{", entry.toStdString(), "}]"));
        };
        std::vector<std::string> changes;
        for (const PolicyChange& change : diffPolicies(treeWith(before), treeWith(after)))
            changes.push_back(concat(nameOf(change.direction), ": ", change.detail));
        COMPARE_TEXT(joined(changes, "; "), expected.toStdString());
    }

    void editsWriteARunnersDetails()
    {
        using enum PolicyEdit::Action;
        const auto edited = [](const std::string& text, PolicyEdit::Action action,
                               decltype(EntryDetails::runner) details) {
            const auto file = editPolicy(std::make_shared<Source>("jobgate.yaml", text),
                                         {action, ".", "runners", {"claude"}, {.runner = std::move(details)}}, {});
            return file ? file->source->text() : file.error().findings.at(0).message;
        };
        const std::string bare = "runners:\n  - claude\n";
        COMPARE_TEXT(edited("{}\n", Add, {{"model", ""}, {"toolchains", "false"}}), bare);
        const std::string full =
            edited(bare, Amend, {{"data_classes", "public_repo, internal_code"}, {"toolchains", "true"}});
        const auto layer = layerOf(full);
        VERIFY_CONTAINS(summaryOf(*(*layer)->setting("runners")->entries.at(0).runner),
                        "may see `public_repo, internal_code` and toolchains");
        COMPARE_TEXT(edited(full, Amend, {{"data_classes", ""}, {"toolchains", "false"}}), bare);
        VERIFY_CONTAINS(edited(bare, Amend, {{"endpoint", "http://a.example"}}), "unencrypted");
    }

private:
    static Result<LayerPtr, Findings> layerOf(const std::string& text, const std::string& folder = ".")
    {
        return readLayer(std::make_shared<const Source>(folder + "/jobgate.yaml", text), folder, {});
    }

    static Result<PolicyTree, Findings> treeOf(const std::string& organisation, const std::string& team = "{}")
    {
        return PolicyTree::build({*layerOf(organisation), *layerOf(team, "web")}, *parseDate("2027-01-01"));
    }

    static std::string namesIn(const Policy& policy)
    {
        std::vector<std::string> names;
        std::ranges::transform(runnersIn(policy), std::back_inserter(names), &Runner::name);
        return joined(names, " ");
    }
};

JOBGATE_TEST_SUITE(RunnerTest)

} // namespace jobgate::test

#include "runner_test.moc"
