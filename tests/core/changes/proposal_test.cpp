#include "base/text.h"
#include "changes/draft.h"
#include "changes/impact.h"
#include "changes/proposal.h"
#include "support/suite.h"
#include "support/temporary_folder.h"

namespace jobgate {
namespace {

std::string cardAskingFor(std::string_view hosts, int retries = 0)
{
    return concat("{job_class: docs, working_directory: ., timezone: UTC, retries: ", retries, ", egress_hosts: [",
                  hosts, "]}\n");
}

struct ProposalFolder : test::TemporaryFolder {
    explicit ProposalFolder(const QString& policy)
    {
        write("jobgate.yaml", "working_directory: [.]\ntimezone: [UTC]\n" + policy.toStdString());
    }

    Report report() const
    {
        Progress progress;
        return *check({.paths = {path()}, .currentFolder = path(), .keepCards = true}, progress);
    }

    /// The paths of the jobs that an edit makes ready, once it has a reason.
    QString freedBy(PolicyEdit edit) const
    {
        edit.details.reason = "Agreed";
        Draft draft(path());
        if (const auto made = draft.apply({edit}); !made)
            return QString::fromStdString(made.error().message);
        const FileChange change = draft.changes().front();
        const Report before = report();
        Progress progress;
        const auto review = reviewChange(before, {{change.path(), change.after->text()}}, progress);
        std::vector<std::string> paths;
        std::ranges::transform(review->impact.flips, std::back_inserter(paths), &JobFlip::path);
        return QString::fromStdString(joined(paths, " "));
    }

    PolicyEdit proposal(RemedyKind remedy, const std::string& card) const
    {
        const Report checked = report();
        const Verdict& job = *std::ranges::find(checked.jobs, card, &Verdict::path);
        return proposedEdit(remedy, job.findings.front(), job).value();
    }
};

class ProposalTest : public QObject {
    Q_OBJECT

private slots:
    void anEditGoesToTheNearestLayerThatMayHaveIt_data()
    {
        QTest::addColumn<QString>("organisation");
        QTest::addColumn<QString>("team");
        QTest::addColumn<int>("retries");
        QTest::addColumn<QString>("folder");
        const QString delegated = "teams_may_add: [allowed_hosts]\n";
        const QString allowed = "allowed_hosts: [a.example]\n";
        QTest::newRow("not delegated") << "" << "{}" << 0 << ".";
        QTest::newRow("delegated") << delegated << "{}" << 0 << "cards/web";
        QTest::newRow("a team without a policy") << delegated << "" << 0 << "cards/web";
        QTest::newRow("expired") << delegated + "allowed_hosts: [{value: a.example, expires: 2001-01-01}]" << "{}" << 0
                                 << ".";
        QTest::newRow("unset retries") << allowed << "{}" << 2 << ".";
        QTest::newRow("a team's budget") << allowed + "max_retries: 5" << "max_retries: 1" << 2 << "cards/web";
        QTest::newRow("a ban") << allowed << "forbidden_hosts: ['*.example']" << 0 << "cards/web";
    }

    void anEditGoesToTheNearestLayerThatMayHaveIt()
    {
        QFETCH(const QString, organisation);
        QFETCH(const QString, team);
        QFETCH(const int, retries);
        const ProposalFolder workspace(organisation);
        if (!team.isEmpty())
            workspace.write("cards/web/jobgate.yaml", team.toStdString());
        workspace.write("cards/web/a.yaml", cardAskingFor("a.example", retries));
        const PolicyEdit edit = workspace.proposal(RemedyKind::ChangePolicy, "cards/web/a.yaml");
        QTEST(QString::fromStdString(edit.folder), "folder");
        QCOMPARE(workspace.freedBy(edit), "cards/web/a.yaml");
    }

    void anExceptionCoversOneCardWhateverItsName()
    {
        const ProposalFolder workspace("");
        const std::vector<std::string> cards{"a.yaml", "cards/a.yaml", "cards/*.yaml", "cards/[a].yaml", "!x/a.yaml"};
        for (const std::string& card : cards)
            workspace.write(card, cardAskingFor("a.example"));
        for (const std::string& card : cards)
            QCOMPARE(workspace.freedBy(workspace.proposal(RemedyKind::AskForException, card)),
                     QString::fromStdString(card));
    }

    void wantedValuesAreThoseOfTheFolderMostWantedFirst()
    {
        const ProposalFolder workspace("forbidden_hosts: [banned.example]\n");
        workspace.write("cards/web/a.yaml", cardAskingFor("a.example, z.example, banned.example"));
        workspace.write("cards/web/b.yaml", cardAskingFor("z.example"));
        workspace.write("cards/website/c.yaml", cardAskingFor("other.example"));
        const Report report = workspace.report();
        std::string found;
        for (const WantedValue& wanted : wantedValues("allowed_hosts", jobListOf(report.jobs), "cards/web"))
            found += concat(wanted.value, " ", wanted.jobs, "; ");
        QCOMPARE(found, "z.example 2; a.example 1; ");
    }
};

JOBGATE_TEST_SUITE(ProposalTest)

} // namespace
} // namespace jobgate

#include "proposal_test.moc"
