#include "base/text.h"
#include "changes/impact.h"
#include "changes/policy_lint.h"
#include "changes/probe.h"
#include "support/suite.h"
#include "support/temporary_folder.h"

namespace jobgate {
namespace {

constexpr std::string_view reviewedBase = "working_directory: [.]\ntimezone: [UTC]\nteams_may_add: [allowed_hosts]\n";

std::string cardReaching(std::string_view host, std::string_view files)
{
    return concat("goal: g\ndata_class: public_repo\nside_effect: none\nfiles: [", files,
                  "]\nplan: {job_class: docs, working_directory: ., timezone: UTC, retries: 0, egress_hosts: [", host,
                  "]}\n");
}

std::string flipsInShort(const PolicyImpact& impact)
{
    std::vector<std::string> lines;
    lines.reserve(impact.flips.size());
    for (const JobFlip& flip : impact.flips)
        lines.push_back(concat(flip.id, " ", nameOf(flip.before), ">", nameOf(flip.after)));
    return joined(lines, "; ");
}

struct ReviewedWorkspace : test::TemporaryFolder {
    ReviewedWorkspace()
    {
        write("jobgate.yaml", reviewedBase);
        for (const char* file : {"a.txt", "b.txt", "shared.txt"})
            write(file, "text\n");
        write("cards/web/font.yaml", cardReaching("fonts.example", "a.txt, shared.txt"));
        write("cards/web/plain.yaml", cardReaching("", "b.txt, shared.txt"));
        write("cards/data/other.yaml", cardReaching("fonts.example", "shared.txt"));
    }

    Report report(PolicyTexts texts = {}) const
    {
        Progress progress;
        return *check({.currentFolder = path(),
                       .asOf = *parseDate("2030-01-10"),
                       .keepCards = true,
                       .policyTexts = std::move(texts)},
                      progress);
    }
};

class ChangeReviewTest : public QObject {
    Q_OBJECT

private slots:
    void aNewTeamPolicyIsJudgedFromMemory()
    {
        const ReviewedWorkspace folder;
        const Report report = folder.report();
        std::filesystem::remove_all(folder.path() / "cards");
        Progress progress;
        const auto review = reviewChange(
            report, {{"cards/web/jobgate.yaml", "allowed_hosts: [fonts.example]\nsensitive_files: [b.txt]"}}, progress);
        COMPARE_TEXT(flipsInShort(review->impact), "font blocked>ready; plain ready>blocked");
        COMPARE_TEXT(joined(review->impact.exposedFiles, " "), "a.txt");
        COMPARE_TEXT(joined(review->impact.withheldFiles, " "), "b.txt");
        QCOMPARE(review->jobs.front(), &report.jobs.front());
        const PolicyEntry* host =
            review->policies->policyFor("cards/web")->match("allowed_hosts", "fonts.example").entry;
        const EntryUsage usage = review->usage();
        QCOMPARE(usage.jobsUsing(*host).size(), 1U);
        COMPARE_TEXT(usage.jobsUsing(*host).front()->id, "font");
    }

    void aJobWithTheSameOutcomeKeepsItsVerdictAndUsesTheDraftsEntries()
    {
        const ReviewedWorkspace folder;
        const Report report = folder.report({{"cards/web/jobgate.yaml", "allowed_hosts: [fonts.example]"}});
        Progress progress;
        const auto review =
            reviewChange(report, {{"cards/web/jobgate.yaml", "allowed_hosts: [b.example, fonts.example]"}}, progress);
        QCOMPARE(review->jobs, jobListOf(report.jobs));
        const auto jobsUsing = [usage = review->usage()](const PolicyTree& policies) {
            return usage.jobsUsing(*policies.policyFor("cards/web")->match("allowed_hosts", "fonts.example").entry)
                .size();
        };
        QCOMPARE(jobsUsing(*review->policies), 1U);
        QCOMPARE(jobsUsing(*report.policies), 0U);
    }

    void aJobThatStaysReadyMaySendOtherFiles()
    {
        const test::TemporaryFolder folder;
        folder.write("jobgate.yaml", "sensitive_files: [a.txt]");
        for (const char* file : {"src/a.txt", "src/b.txt", "src/c.txt"})
            folder.write(file, "text\n");
        folder.write("cards/job.yaml", "goal: g\ndata_class: public_repo\nside_effect: none\nfiles: [src/]\n");
        folder.git({"init"});
        folder.git({"add", "."});
        Progress progress;
        const auto report = check({.currentFolder = folder.path(), .keepCards = true}, progress);
        const auto review = reviewChange(*report, {{"jobgate.yaml", "internal_files: [b.txt]"}}, progress);
        COMPARE_TEXT(flipsInShort(review->impact), "");
        COMPARE_TEXT(joined(review->impact.exposedFiles, " "), "src/a.txt");
        COMPARE_TEXT(joined(review->impact.withheldFiles, " "), "src/b.txt");
    }

    void deletedInvalidAndCancelledDrafts()
    {
        const ReviewedWorkspace folder;
        const Report report = folder.report();
        Progress progress;
        COMPARE_TEXT(flipsInShort(reviewChange(report, {{"jobgate.yaml", std::nullopt}}, progress)->impact),
                     "plain ready>blocked");
        const auto invalid = reviewChange(report, {{"cards/web/jobgate.yaml", "locale: [C]"}}, progress);
        COMPARE_TEXT(invalid.error().findings.at(0).rule->name, "not-delegated");
        progress.cancelled = true;
        QVERIFY(!reviewChange(report, {{"jobgate.yaml", "{}"}}, progress));
    }

    void ignoreHidesAndRevealsJobs()
    {
        const ReviewedWorkspace folder;
        const PolicyTexts hiding{{"jobgate.yaml", concat(reviewedBase, "ignore: [data/]")}};
        Progress progress;
        const auto hidden = reviewChange(folder.report(), hiding, progress);
        COMPARE_TEXT(flipsInShort(hidden->impact), "other blocked>ignored");
        QVERIFY(hidden->impact.widens());
        const auto shown = reviewChange(folder.report(hiding), {{"jobgate.yaml", std::string(reviewedBase)}}, progress);
        COMPARE_TEXT(flipsInShort(shown->impact), "other ignored>blocked");
        QVERIFY(!shown->impact.widens());
    }

    void anUnsavedCardMeetsItsFoldersPolicyAndTodaysFiles()
    {
        const ReviewedWorkspace folder;
        folder.write("apps/shop/jobgate.yaml", "allowed_hosts: [fonts.example]");
        const Report report = folder.report();
        const std::string card = cardReaching("fonts.example", "a.txt");
        QCOMPARE(checkText(report, "cards/web/new.yaml", card)->status, Status::Blocked);
        QCOMPARE(checkText(report, "apps/shop/jobs/new.yaml", card)->status, Status::Ready);
        QCOMPARE(checkText(report, "cards/new.yaml", "files: [")->status, Status::Invalid);
        std::filesystem::remove(folder.path() / "a.txt");
        QCOMPARE(checkText(report, "apps/shop/new.yaml", card)->files.front().state, FileState::Missing);
    }

    void anUnsavedCardsCheckCanBeCancelled()
    {
        const ReviewedWorkspace folder;
        const Progress cancelled{.cancelled = true};
        const std::string card = cardReaching("fonts.example", "a.txt");
        QVERIFY(!checkText(folder.report(), "cards/new.yaml", card, {}, cancelled));
        const auto scan = Scanner::builtIn().scanFile(folder.path() / "a.txt", "a.txt", {}, &cancelled.cancelled);
        QVERIFY(!scan);
        QCOMPARE(scan.error().cause, "the scan was cancelled");
    }

    void layersAreThereWithoutCards()
    {
        const test::TemporaryFolder folder;
        folder.write("jobgate.yaml", "{}");
        folder.write("cards/web/jobgate.yaml", "max_tool_calls: 1");
        Progress progress;
        QCOMPARE(check(requestForFolder(folder.path()), progress)->policies->files().size(), 2U);
        QCOMPARE(readPolicies(requestForFolder(folder.path()))->files().size(), 2U);
    }

    void testBox_data()
    {
        QTest::addColumn<int>("kind");
        QTest::addColumn<QString>("value");
        QTest::addColumn<bool>("passes");
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QString>("why");
        const auto row = [](ProbeKind kind, const char* value, bool passes, const char* entry, const char* why) {
            QTest::newRow(value) << static_cast<int>(kind) << value << passes << entry << why;
        };
        using enum ProbeKind;
        row(Host, "https://A.example/x", true, "a.example", "(jobgate.yaml:1) allows it");
        row(Host, "a.example:8443", false, "a.example", "only 80 and 443");
        row(Host, "w.example", false, "*.w.example", "not itself");
        row(Host, "bad.w.example", false, "bad.w.example", "forbidden host");
        row(Host, "old.example", false, "old.example", "until 2020-01-01");
        row(Host, "waived.example", true, "waived.example", "An exception");
        row(Host, "no \"host\"", false, "", "not");
        row(Tool, "Read", true, "read_file", "(built in) allows it");
        row(Tool, "mcp__hub__git_push", false, "git_push", "forbidden tool");
        row(Tool, "shell", false, "", "not an allowed tool");
        row(Path, "src/a.py", true, "", "inside the workspace");
        row(Path, "kubeconfig", false, "kubeconfig", "sensitive");
        row(Path, "/srv/data/x", true, "/srv/data", "allows it");
        row(Path, "/srv/other", false, "", "not an allowed path");
        row(Path, "../up", false, "", "not an allowed path");
        row(Path, "/usr/bin/make", true, "", "system");
    }

    void testBox()
    {
        QFETCH(const int, kind);
        QFETCH(const QString, value);
        QFETCH(const bool, passes);
        QFETCH(const QString, entry);
        QFETCH(const QString, why);
        const test::TemporaryFolder folder;
        folder.write("jobgate.yaml",
                     "allowed_hosts: [a.example, '*.w.example', {value: old.example, expires: 2020-01-01}]\n"
                     "allowed_paths: [/srv/data]\nrequired_sections: [route]\n"
                     "exceptions: [{rule: host-not-allowed, value: waived.example, card: cards/web/, reason: r}]");
        folder.write("cards/web/jobgate.yaml", "forbidden_hosts: [bad.w.example]");
        const auto policies = readPolicies({.currentFolder = folder.path()});
        const ProbeAnswer answer =
            probe(folder.path(), *policies, "cards/web", static_cast<ProbeKind>(kind), value.toStdString());
        VERIFY_CONTAINS(answer.why, why.toStdString());
        QCOMPARE(answer.passes, passes);
        COMPARE_TEXT(answer.entry ? answer.entry->value : "", entry.toStdString());
    }

    void lint_data()
    {
        QTest::addColumn<QString>("organisation");
        QTest::addColumn<QString>("team");
        QTest::addColumn<QString>("findings");
        const auto row = [](const char* name, const QString& organisation, const char* team, const char* findings) {
            QTest::newRow(name) << organisation << team << findings;
        };
        const QString exception = "exceptions: [{rule: %1, value: %2, card: '%3', reason: r}]";
        row("clean", "forbidden_keys: [token, pin]\nreadable_paths: [docs/]", "allowed_hosts: [fonts.example]", "");
        row("unused", "locale: [C]", "{}", "unused-entry C");
        row("duplicate", "allowed_hosts: [fonts.example, FONTS.example]", "{}", "duplicate-entry FONTS.example");
        row("inherited", "allowed_hosts: [fonts.example]", "allowed_hosts: [fonts.example]",
            "shadowed-entry fonts.example");
        row("outlives the inherited one", "allowed_hosts: [{value: fonts.example, expires: 2030-01-24}]",
            "allowed_hosts: [fonts.example]", "expiring-entry fonts.example");
        row("not yet expiring", "allowed_hosts: [{value: fonts.example, expires: 2030-01-25}]", "{}", "");
        row("the wildcard is needed once the entry goes", "allowed_hosts: [fonts.example, '*.example']", "{}",
            "shadowed-entry fonts.example; broad-entry *.example");
        row("banned", "allowed_tools: [git_push]", "{}", "shadowed-entry git_push");
        row("ban under a ban", "sensitive_files: ['*.csv']", "sensitive_files: [a/b.csv]", "shadowed-entry a/b.csv");
        row("expired", "locale: [{value: C, expires: 2030-01-09}]", "{}", "expired-entry C");
        row("broad", "allowed_paths: [/]\nreadable_paths: ['**']", "{}",
            "broad-entry /; unused-entry /; broad-entry **");
        row("exception in use", exception.arg("host-not-allowed", "fonts.example", "font.yaml"), "{}", "");
        row("exception for all", exception.arg("host-not-allowed", "fonts.example", "*"), "{}",
            "broad-entry fonts.example");
        row("exception for none", exception.arg("host-not-allowed", "fonts.example", "gone.yaml"), "{}",
            "unused-exception fonts.example");
        row("exception that cannot be", exception.arg("sandbox-required", "x", "a"), "{}", "futile-exception x");
        row("expiry on a ban", "forbidden_tools: [{value: x, expires: 2020-01-01}]", "{}", "futile-expiry x");
        row("budgets", "max_tool_calls: 5\nmax_wall_clock_s: 9",
            "max_retries: 1\nmax_tool_calls: 6\nmax_wall_clock_s: 8", "futile-budget 1; futile-budget 6");
    }

    void lint()
    {
        QFETCH(const QString, organisation);
        QFETCH(const QString, team);
        QFETCH(const QString, findings);
        const Report report =
            ReviewedWorkspace().report({{"jobgate.yaml", concat(reviewedBase, organisation.toStdString())},
                                        {"cards/web/jobgate.yaml", team.toStdString()}});
        std::vector<std::string> found;
        for (const Finding& finding :
             PolicyLint(*report.policies, EntryUsage(jobListOf(report.jobs)), report.root).findings())
            found.push_back(concat(finding.rule->name, " ", finding.value));
        COMPARE_TEXT(joined(found, "; "), findings.toStdString());
    }

    void theStartersEntriesAreNotToBeRemovedUnasked()
    {
        const Report report = ReviewedWorkspace().report(
            {{"jobgate.yaml",
              concat(reviewedBase, "allowed_data_classes: [public_repo, public_docs, internal_code]")}});
        const Findings findings =
            PolicyLint(*report.policies, EntryUsage(jobListOf(report.jobs)), report.root).findings();
        QCOMPARE(findings.size(), 2);
        VERIFY_CONTAINS(std::string(findings[0].help()), "for jobs to come");
        COMPARE_TEXT(std::string(findings[1].help()), "Remove the entry.");
    }

    void anEntryIsMarked()
    {
        const Report report = ReviewedWorkspace().report(
            {{"cards/web/jobgate.yaml", "allowed_hosts: [{value: fonts.example, expires: 2030-01-14}]"}});
        const Policy& policy = *report.policies->policyFor("cards/web");
        const PolicyEntry& entry = *policy.match("allowed_hosts", "fonts.example").entry;
        const PolicyLint lint(*report.policies, EntryUsage(jobListOf(report.jobs)), report.root);
        COMPARE_TEXT(markFor(lint.findingsFor(entry).front(), entry, policy.asOf()), "4 days left");
    }
};

JOBGATE_TEST_SUITE(ChangeReviewTest)

} // namespace
} // namespace jobgate

#include "change_review_test.moc"
