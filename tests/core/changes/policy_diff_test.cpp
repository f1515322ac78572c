#include "base/text.h"
#include "changes/impact.h"
#include "policy/diff.h"
#include "policy/signer_lines.h"
#include "support/suite.h"
#include "support/temporary_folder.h"

#include <random>

namespace jobgate {
namespace {

/// The organisation's text, then after a bar that of the team `web`; `-` for no file.
PolicyTree treeOfTexts(std::string_view texts, std::string_view day = "2030-01-10")
{
    std::vector<LayerPtr> layers;
    std::string folder = ".";
    for (const std::string_view text : split(texts, "|")) {
        if (trimmed(text) != "-")
            layers.push_back(*readLayer(
                std::make_shared<const Source>(folder + "/jobgate.yaml", concat("{", text, "}")), folder, {}));
        folder = "web";
    }
    return *PolicyTree::build(layers, *parseDate(day));
}

/// `+` widens and `-` narrows.
std::string changesInShort(const std::vector<PolicyChange>& changes)
{
    std::vector<std::string> lines;
    lines.reserve(changes.size());
    for (const PolicyChange& change : changes)
        lines.push_back(concat(change.direction == Direction::Widens ? "+" : "-", change.team, " ", change.keyName(),
                               " ", change.value));
    return joined(lines, "; ");
}

class RandomPolicies {
public:
    explicit RandomPolicies(unsigned seed) : m_random(seed) {}

    std::string pick(std::string_view choices)
    {
        const std::vector<std::string_view> all = split(choices, ";");
        return std::string(all[m_random() % all.size()]);
    }

    std::string card()
    {
        const std::string route = concat("data_class: ", pick("synthetic;public_repo;internal_code"),
                                         "\nside_effect: none\nfiles: [", pick("a/x.txt;b/y.md;.env.example"), "]\n");
        const std::string host = concat(
            "host_class: free_inference\nsla: none\nhuman_merge: required\nassumption_policy: refuse_if_unspecified\n",
            "data_classes: [synthetic]\nmax_wall_clock_s: 60\nallowed_tools: [", pick("read_file;lint"),
            "]\noutput_sink: ", pick("local_drafts/a;out/b"), "\nmax_tool_calls: ", pick("5;15"), "\ncomponents: [",
            pick("x;y"), "]\n");
        const std::string plan = concat("job_class: ", pick("docs;audit"),
                                        "\nworking_directory: .\ntimezone: UTC\nretries: ", pick("0;0;2"), "\n",
                                        pick("egress_hosts: [a.x.example];egress_hosts: ['b.x.example:8080'];"
                                             "argv: [cat, /srv/a/b];argv: [make, ship];env: {PIN: abcdef}"));
        return std::array{route, host, plan}.at(m_random() % 3);
    }

    /// One line for each key, which may be empty.
    std::string line(std::size_t index)
    {
        const auto& [key, values] = keys.at(index);
        if (m_random() % 2 == 0)
            return "";
        if (key.starts_with("max_"))
            return concat(key, ": ", pick(values), "\n");
        std::vector<std::string> entries(m_random() % 4);
        for (std::string& entry : entries)
            entry = concat("{value: ", pick(values), pick(" ; ;, expires: 2020-01-01;, expires: 2999-01-01"), "}");
        return concat(key, ": [", joined(entries, ", "), "]\n");
    }

    std::size_t below(std::size_t limit) { return m_random() % limit; }

    static constexpr auto keys = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"allowed_hosts", "a.x.example;'*.x.example';'b.x.example:8080';'*.example:8080';'a.x.example:80'"},
        {"forbidden_hosts", "a.x.example;'*.x.example';'b.x.example:8080';'a.x.example:9'"},
        {"allowed_tools", "Read;lint"},
        {"forbidden_tools", "lint;git_push"},
        {"allowed_sinks", "out;out/b;local_drafts;."},
        {"forbidden_sinks", "b;out/b"},
        {"allowed_data_classes", "synthetic;public_repo;internal_code"},
        {"forbidden_data_classes", "public_repo;pii"},
        {"allowed_paths", "/srv;/srv/a;/srv/c"},
        {"sensitive_files", "'*.md';a/;'a/*.txt';'.env.*';'**/y.*';'*/?.md'"},
        {"forbidden_commands", "make;make ship;make test"},
        {"forbidden_keys", "pin;token"},
        {"job_classes_blocked_on_free_host", "audit;incident"},
        {"components", "x;y"},
        {"required_sections", "route;plan"},
        {"max_retries", "0;1;3"},
        {"max_tool_calls", "4;10;20"},
        {"exceptions", "a.x.example, rule: host-not-allowed, reason: r, card: cards/;"
                       "a.x.example, rule: forbidden-host, reason: r, card: '1*.yaml';"
                       "lint, rule: tool-not-allowed, reason: r, card: cards/web/"},
    });

private:
    std::mt19937 m_random;
};

class PolicyDiffTest : public QObject {
    Q_OBJECT

private slots:
    void meaning_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("changes");
        const auto row = [](const char* name, const QString& before, const QString& after, const char* changes) {
            QTest::newRow(name) << before << after << changes;
        };
        const QString teams = "teams_may_add: [allowed_hosts, sandboxes]";
        const QString exception = "exceptions: [{rule: host-not-allowed, value: a.example, reason: r, card: %1}]";
        row("respelt", "allowed_hosts: [a.example, b.example], allowed_tools: [Read], max_wall_clock_s: 3m",
            "Max-Wall-Clock-S: 180, allowed_tools: read_file, allowedHosts: [{value: B.example., reason: new}, "
            "'https://a.example', a.example]",
            "");
        row("wildcard over an entry", "allowed_hosts: [a.x.example]", "allowed_hosts: ['*.x.example']",
            "+. allowed_hosts *.x.example");
        row("entry under a wildcard", "allowed_hosts: ['*.x.example']",
            "allowed_hosts: ['*.x.example', 'a.x.example:443', '*.b.x.example']", "");
        row("beside a wildcard", "allowed_hosts: ['*.x.example']",
            "allowed_hosts: ['*.x.example', x.example, 'a.x.example:22']",
            "+. allowed_hosts x.example; +. allowed_hosts a.x.example:22");
        row("a port is no secret", " ", "allowed_hosts: ['token.example:8200']", "+. allowed_hosts token.example:8200");
        row("expiry extended", "locale: [{value: C, expires: 2030-02-01}]", "locale: [{value: C, expires: 2030-03-01}]",
            "+. locale C");
        row("expiry removed", "locale: [{value: C, expires: 2030-02-01}]", "locale: [C]", "+. locale C");
        row("expiry added", "locale: [C]", "locale: [{value: C, expires: 2030-02-01}]", "-. locale C");
        row("expired entry removed", "locale: [{value: C, expires: 2030-01-09}]", "locale: []", "");
        row("expiry on a ban", "forbidden_tools: [x]", "forbidden_tools: [{value: x, expires: 2020-01-01}]", "");
        row("default replaced", " ", "allowed_sinks: [out]", "+. allowed_sinks out; -. allowed_sinks local_drafts/");
        row("default again", "allowed_sinks: []", " ", "+. allowed_sinks local_drafts/");
        row("default written out", "-", "allowed_sinks: [local_drafts]", "");
        row("parent path", "allowed_paths: [/srv/a]", "allowed_paths: [/srv]", "+. allowed_paths /srv");
        row("parent directory", "working_directory: [a/b]", "working_directory: [a]",
            "+. working_directory a; -. working_directory a/b");
        row("ban removed", "forbidden_tools: [x]", " ", "+. forbidden_tools x");
        row("default again, but banned", "allowed_data_classes: [synthetic, public_repo, public_docs]",
            "forbidden_data_classes: [internal_code]", "-. forbidden_data_classes internal_code");
        const QString bans = "forbidden_hosts: ['*.x.example'], forbidden_tools: [x], forbidden_sinks: [out]";
        const QString banned =
            ", allowed_hosts: [a.x.example], allowed_tools: [x], allowed_sinks: [local_drafts, out/a]";
        row("banned entries added", bans + ", allowed_tools: []", bans + banned, "");
        row("banned entries removed", bans + banned, bans + ", allowed_tools: []", "");
        row("entry wider than its ban", "forbidden_hosts: [a.x.example]",
            "forbidden_hosts: [a.x.example], allowed_hosts: ['*.x.example']", "+. allowed_hosts *.x.example");
        row("entry in the place of its ban", "forbidden_hosts: [a.example]", "allowed_hosts: [a.example]",
            "+. allowed_hosts a.example; +. forbidden_hosts a.example");
        row("entry that only a team bans", " | forbidden_hosts: [a.example]",
            "allowed_hosts: [a.example] | forbidden_hosts: [a.example]", "+. allowed_hosts a.example");
        row("bans still built in",
            "forbidden_keys: [token], sensitive_files: [.env, 'a/*.key'], "
            "forbidden_commands: [git push -f], forbidden_sinks: [x/origin/main]",
            " ", "");
        row("ban that held templates too", "sensitive_files: ['.env.*']", " ", "+. sensitive_files .env.*");
        row("ban made broader", "sensitive_files: ['a/*.csv']", "sensitive_files: ['*.csv']",
            "-. sensitive_files *.csv");
        row("ban anchored", "sensitive_files: ['**/x/a']", "sensitive_files: ['*/x/a']", "+. sensitive_files **/x/a");
        row("ban given a port", "forbidden_hosts: [a.example]", "forbidden_hosts: ['a.example:22']",
            "+. forbidden_hosts a.example");
        row("retries set", " ", "max_retries: 2", "+. max_retries 2");
        row("retries set to none", " ", "max_retries: 0", "");
        row("budget set", " ", "max_tool_calls: 2", "-. max_tool_calls 2");
        row("budget unset", "max_tool_calls: 2", " ", "+. max_tool_calls unlimited");
        row("team above the organisation", "max_retries: 2 | ", "max_retries: 2 | max_retries: 9", "");
        row("team follows", "max_retries: 2 | max_retries: 8", "max_retries: 3 | max_retries: 9", "+. max_retries 3");
        row("team stops lowering", "max_retries: 9 | max_retries: 1", "max_retries: 5 | ",
            "+web max_retries 5; -. max_retries 5");
        row("sandboxes set", " ", "sandboxes: [a]", "-. sandboxes *");
        row("components deleted", "components: []", " ", "+. components *");
        row("sandboxes set above a team's", teams + "| sandboxes: [a]", teams + ", sandboxes: [b] | sandboxes: [a]",
            "+web sandboxes b; -. sandboxes *");
        row("moved up", teams + "| allowed_hosts: [a.example]", teams + ", allowed_hosts: [a.example] | ",
            "+. allowed_hosts a.example");
        row("ban moved down", "forbidden_tools: [x] | ", " | forbidden_tools: [x]", "+. forbidden_tools x");
        row("exception added", " ", exception.arg("a.yaml"), "+. exceptions a.example");
        row("exception for fewer cards", exception.arg("cards/"), exception.arg("cards/a.yaml"),
            "-. exceptions a.example");
        row("the rest, widened", "required_sections: [plan], secret_patterns: ['zq[0-9]{9}']",
            "teams_may_add: [locale], ignore: [old/], allowed_signers: keys",
            "+. required_sections plan; +. secret_patterns zq[0-9]{9}; +. teams_may_add locale; +. ignore old/; "
            "+. allowed_signers keys");
        row("the rest, narrowed", "teams_may_add: [locale], ignore: [old/], allowed_signers: keys",
            "required_sections: [plan]",
            "-. required_sections plan; -. teams_may_add locale; -. ignore old/; -. allowed_signers keys");
        row("file with a ban deleted", " | forbidden_tools: [x]", " | -", "+web forbidden_tools x");
        row("file deleted", teams + "| allowed_hosts: [a.example]", teams + "| -",
            "+web policy_file web/jobgate.yaml; -web allowed_hosts a.example");
    }

    void meaning()
    {
        QFETCH(const QString, before);
        QFETCH(const QString, after);
        QFETCH(const QString, changes);
        COMPARE_TEXT(changesInShort(diffPolicies(treeOfTexts(before.toStdString()), treeOfTexts(after.toStdString()))),
                     changes.toStdString());
    }

    void anExpiryThatPassesNarrows()
    {
        const std::string_view text = "locale: [{value: C, expires: 2030-01-10}]";
        const auto changes = diffPolicies(treeOfTexts(text), treeOfTexts(text, "2030-01-11"));
        COMPARE_TEXT(changesInShort(changes), "-. locale C");
        COMPARE_TEXT(changes.front().detail, "expired after 2030-01-10");
    }

    void signersAreComparedByTheirKeys()
    {
        const auto changes =
            diffSigners("a@x ssh-ed25519 AAAAone laptop\nb@x ssh-ed25519 AAAAtwo\n",
                        "# team\r\nb@x ssh-ed25519 AAAAnew\r\na@x  ssh-ed25519 AAAAone desk\r\n", Policy(today()));
        COMPARE_TEXT(changesInShort(changes), "+. allowed_signers b@x; -. allowed_signers b@x");
    }

    void aSignersNameMayStartLikeAKeysType()
    {
        const std::vector<SignerLine> lines =
            readSignerLines("sk-lee ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGIkQFfkE1YCHPhiJbbBtZO5yc5rN5T+kF2RXf+wxpsD");
        COMPARE_TEXT(lines.at(0).fault.value_or(""), "");
        COMPARE_TEXT(joined(lines.at(0).principals, " "), "sk-lee");
    }

    void narrowingNeverTurnsAJobReady()
    {
        RandomPolicies random(20);
        const test::TemporaryFolder folder;
        for (int i = 0; i < 36; ++i)
            folder.write(concat("cards/", random.pick("web;web/shop;data"), "/", i, ".yaml"), random.card());
        const std::array<std::string, 3> paths{"jobgate.yaml", "cards/web/jobgate.yaml", "cards/web/shop/jobgate.yaml"};
        std::array<std::array<std::string, RandomPolicies::keys.size()>, 3> lines;
        const auto texts = [&] {
            PolicyTexts all{{paths[0], "working_directory: [.]\ntimezone: [UTC]\nteams_may_add: [allowed_hosts, "
                                       "allowed_tools, allowed_sinks, allowed_data_classes, allowed_paths, "
                                       "components, exceptions]\n"}};
            for (std::size_t i = 0; i < paths.size(); ++i)
                all[paths.at(i)] = concat(all[paths.at(i)].value_or("x-team: yes\n"), joined(lines.at(i), ""));
            return all;
        };

        int narrowingFlips = 0;
        int wideningFlips = 0;
        Progress progress;
        for (int round = 0; round < 300; ++round) {
            const PolicyTexts before = texts();
            const auto report =
                check({.currentFolder = folder.path(), .keepCards = true, .policyTexts = before}, progress);
            for (std::size_t edits = 1 + random.below(3); edits > 0; --edits) {
                const std::size_t key = random.below(RandomPolicies::keys.size());
                lines.at(random.below(3)).at(key) = random.line(key);
            }
            const auto review = reviewChange(*report, texts(), progress);
            const std::vector<PolicyChange>& changes = review->impact.changes;
            for (const JobFlip& flip : review->impact.flips) {
                const bool freed = flip.after == Status::Ready;
                const auto explains = [&](const PolicyChange& change) {
                    return change.direction == (freed ? Direction::Widens : Direction::Narrows) &&
                           (change.team == "." || flip.path.starts_with(change.team + "/"));
                };
                QVERIFY2(std::ranges::any_of(changes, explains),
                         concat("round ", round, ", ", flip.path, ": ", changesInShort(changes)).c_str());
                ++(freed ? wideningFlips : narrowingFlips);
            }
        }
        QVERIFY2(narrowingFlips > 40 && wideningFlips > 40, concat(narrowingFlips, " ", wideningFlips).c_str());
    }
};

JOBGATE_TEST_SUITE(PolicyDiffTest)

} // namespace
} // namespace jobgate

#include "policy_diff_test.moc"
