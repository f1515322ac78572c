#include "base/text.h"
#include "core/gates/case_workspace.h"
#include "support/suite.h"

namespace jobgate::test {

class RulesTest : public QObject {
    Q_OBJECT

private slots:
    void findsItsFaultAndSparesItsNeighbour_data()
    {
        QTest::addColumn<std::size_t>("index");
        for (std::size_t i = 0; i < rules.size(); ++i) {
            const Member* cases = m_cases.root().find(rules.at(i).name);
            if (!cases || !cases->value.isNull())
                QTest::newRow(std::string(rules.at(i).name).c_str()) << i;
        }
    }

    void findsItsFaultAndSparesItsNeighbour()
    {
        QFETCH(const std::size_t, index);
        const RuleId rule = RuleId::at(index);
        const Member* cases = m_cases.root().find(rule->name);
        QVERIFY2(cases, "every rule needs its cases in rules.yaml");

        const auto failing = checkCase(cases->value.find("fails")->value);
        COMPARE_TEXT(describe(failing ? failing->card(0).findings : failing.error().findings, rule),
                     cases->value.find("finds")->value.text());
        if (failing) {
            constexpr std::array statusByEffect{Status::Invalid, Status::Blocked, Status::Ready};
            QCOMPARE(failing->card(0).status, statusByEffect.at(static_cast<std::size_t>(rule->effect)));
        }

        const auto passing = checkCase(cases->value.find("passes")->value);
        QVERIFY(passing);
        QVERIFY(passing->jobs.at(0).status <= Status::Local);
        COMPARE_TEXT(describe(passing->jobs.at(0).findings, rule), "");
    }

    void twoKindsOfAssumptionAreGuesswork()
    {
        const auto verdictFor = [](const std::string& plan) {
            return checkCase(Document::parse(std::make_shared<Source>("case.yaml", "plan: " + plan))->root())
                ->jobs.at(0);
        };
        QVERIFY(!verdictFor("{egress_hosts: [a.example, b.example]}").isGuesswork());
        QVERIFY(verdictFor("{egress_hosts: [a.example], retries: 30}").isGuesswork());
        COMPARE_TEXT(verdictFor("{retries: 30}").betterHome, "a local fixture VM");
        COMPARE_TEXT(verdictFor("{job_class: secret-rotation}").betterHome, "an isolated paid runner");
        COMPARE_TEXT(verdictFor("{job_class: incident, retries: 30}").betterHome, "a locked debug box");
    }

    void aCredentialsNameIsQuotedWhateverItHolds()
    {
        const auto messageFor = [](const std::string& env) {
            const auto source = std::make_shared<Source>("case.yaml", concat("plan: {env: ", env, "}"));
            return describe(checkCase(Document::parse(source)->root())->card(0).findings, "credential-in-plan");
        };
        VERIFY_CONTAINS(messageFor(R"({"z \e`x API_TOKEN": abc})"), " `z <U+001B>'x API_TOKEN` puts a credential");
        VERIFY_CONTAINS(messageFor("{INDEX: 'https://app:abc@pkg.corp.example/'}"),
                        " A password in a URL puts a credential");
    }

private:
    static std::string describe(const Findings& findings, RuleId rule)
    {
        std::string text;
        for (const Finding& finding : findings) {
            if (finding.rule == rule)
                text += concat(finding.place.pathLineAndColumn(), " ", finding.message,
                               finding.policy ? concat(" (", finding.policy.path(), ")") : "");
        }
        return text;
    }

    Document m_cases = readCases("rules.yaml");
};

JOBGATE_TEST_SUITE(RulesTest)

} // namespace jobgate::test

#include "rules_test.moc"
