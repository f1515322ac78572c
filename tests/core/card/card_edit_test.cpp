#include "card/card_edit.h"
#include "scan/masking/mask.h"
#include "support/samples.h"
#include "support/suite.h"

namespace jobgate::test {

class CardEditTest : public QObject {
    Q_OBJECT

private slots:
    void writesEachKindOfField()
    {
        COMPARE_TEXT(after(routeCard, "goal", Value::ofText("no")), replaced(routeCard, "tidy a parser", "\"no\""));
        COMPARE_TEXT(after(routeCard, "data_class", Value::ofText("Public Repo")),
                     replaced(routeCard, "synthetic", "public_repo"));
        COMPARE_TEXT(after(routeCard, "keep_local", Value::ofText("yes")), routeCard + "keep_local: true\n");
        COMPARE_TEXT(after(routeCard, "owned_sandbox", {}), replaced(routeCard, "owned_sandbox: false\n", ""));
        COMPARE_TEXT(after(hostCard, "max_wall_clock_s", Value::ofText("2m")), replaced(hostCard, "180", "120"));
        COMPARE_TEXT(after(planFile, "env", Value::ofMap({{"CI", Value::ofText("1")}})),
                     replaced(planFile, " {}", "\n  CI: \"1\""));
        COMPARE_TEXT(after("files: # c\n  - a\nsla: none\n", "files", Value::ofList({})), "files: [] # c\nsla: none\n");
    }

    void touchesOnlyWhatChanged()
    {
        const std::string card = "Max Wall Clock S: 3m\nkeep_local: yes\ndata_class: Public-Repo\nfiles: a\n";
        COMPARE_TEXT(after(card, "max_wall_clock_s", Value::ofText("180")), card);
        COMPARE_TEXT(after(card, "keep_local", Value::ofText("true")), card);
        COMPARE_TEXT(after(card, "data_class", Value::ofText("public_repo")), card);
        COMPARE_TEXT(after(card, "files", Value::ofTexts({"a"})), card);
        COMPARE_TEXT(after("files:\n- a # 1\n- b # 2\n- c # 3\n", "files", Value::ofTexts({"a", "c", "d"})),
                     "files:\n- a # 1\n- c # 3\n- d\n");
        COMPARE_TEXT(after("retries: 1\nenv: [A=1]\n", "env",
                           Value::ofMap({{"A", Value::ofText("1")}, {"B", Value::ofText("2")}})),
                     "retries: 1\nenv: [A=1, B=2]\n");
    }

    void findsThePlanWhereverItIs()
    {
        const Value three = Value::ofText("3");
        const std::string inlined = after(routeCard, "retries", three);
        COMPARE_TEXT(inlined, routeCard + "plan:\n  retries: 3\n");
        COMPARE_TEXT(after(inlined, "retries", {}), routeCard);
        COMPARE_TEXT(after(planFile, "retries", three), replaced(planFile, "2", "3"));
        const std::string citing = routeCard + "plan: ./p.json\n";
        COMPARE_TEXT(after(citing, "retries", three), R"({"retries": 3, "keep_local": true})");
        COMPARE_TEXT(after(citing, "keep_local", {}), R"({"retries": 1})");
        VERIFY_CONTAINS(after(routeCard + "plan: ../p.json\n", "retries", three), "outside the workspace");
    }

    void neverWritesAMask()
    {
        const std::string mask(maskRun);
        const std::string plan = "goal: use s1 now\nargv: [x, --token, s1, --key, s2]\nenv: {TOKEN: s1, B: b}\n";
        COMPARE_TEXT(after(plan, "goal", Value::ofText("use " + mask + " now")), plan);
        VERIFY_CONTAINS(after(plan, "goal", Value::ofText("use " + mask + " later")), "holds a mask");
        COMPARE_TEXT(after(plan, "env", Value::ofMap({{"TOKEN", Value::ofText(mask)}})), replaced(plan, ", B: b", ""));
        VERIFY_CONTAINS(after(plan, "env", Value::ofMap({{"OTHER", Value::ofText(mask)}})), "holds a mask");
        COMPARE_TEXT(after(plan, "argv", Value::ofTexts({"x", "-v", "--token", mask, "--key", mask})),
                     replaced(plan, "x, ", "x, -v, "));
        COMPARE_TEXT(after(plan, "argv", Value::ofTexts({"z", "--token", mask, "--key", mask})),
                     replaced(plan, "x, ", "z, "));
        VERIFY_CONTAINS(after(plan, "argv", Value::ofTexts({"x", "--key", mask})), "holds a mask");
    }

private:
    /// The new text of whichever file changed, or the refusal.
    static std::string after(const std::string& card, FieldId field, Value value)
    {
        const auto open = [&](const std::string& path) {
            return decodeSource(path, path == "p.json" ? std::string(R"({"retries": 1, "keep_local": true})") : card);
        };
        const auto edited = editCard({"cards/a.yaml", field, std::move(value)}, open);
        return edited ? edited->source->text() : edited.error().message;
    }
};

JOBGATE_TEST_SUITE(CardEditTest)

} // namespace jobgate::test

#include "card_edit_test.moc"
