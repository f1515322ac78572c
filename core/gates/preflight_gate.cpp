#include "gates/preflight_gate.h"

#include "base/names.h"
#include "gates/route_gate.h"
#include "policy/values/tools.h"

namespace jobgate {
namespace {

void checkDataClasses(Review& review, const Record& card)
{
    for (const Node& item : card.items("data_classes")) {
        if (!card.has("data_class") || !sameName(item.text(), card.text("data_class")))
            checkDataClass(review, trimmed(item.text()), card.placeOf(item), Severity::Error);
    }
}

void checkTools(Review& review, const Record& card)
{
    StringMap<const Node*> ownBans;
    for (const Node& item : card.items("forbidden_tools"))
        ownBans.emplace(toolIdentity(item.text()), &item);
    const auto ownBanOn = [&](std::string_view tool) -> const Node* {
        for (const std::string& identity : ownBans.empty() ? std::vector<std::string>() : bannableIdentities(tool)) {
            if (const auto found = ownBans.find(identity); found != ownBans.end())
                return found->second;
        }
        return nullptr;
    };
    for (const Node& item : card.items("allowed_tools")) {
        const std::string_view tool = trimmed(item.text());
        if (const Node* ban = ownBanOn(tool)) {
            review.report({"forbidden-tool", card.placeOf(item),
                           concat("The card both allows and forbids ", quote(tool)), std::string(tool),
                           "Take the tool off `allowed_tools`.", card.placeOf(*ban)});
        } else {
            review.screen("forbidden-tool", "tool-not-allowed", tool, card.placeOf(item));
        }
    }
}

void checkSink(Review& review, const Record& card)
{
    // A drafts folder that is a link out of the workspace is judged by where it leads.
    const FileFacts& facts = review.repository.facts(card.text("output_sink"));
    const std::string_view sink =
        facts.outsideRoot && !facts.links.empty() ? facts.realPath() : card.text("output_sink");
    review.screen("forbidden-sink", "sink-not-allowed", sink, card.placeOf("output_sink"));
}

void checkWord(Review& review, const Record& card, FieldId field, RuleId rule, std::string_view consequence)
{
    if (card.choice(field).empty())
        review.report({rule, card.placeOf(field),
                       concat(quote(concat(field->name, ": ", card.text(field))), " ", consequence),
                       std::string(card.text(field))});
}

void checkBudget(Review& review, const Record& card, FieldId field, RuleId rule)
{
    const int asked = card.count(field);
    const PolicyEntry* limit = review.policy.budgetEntry(keyOf(rule));
    review.use(limit);
    if (asked == 0) {
        review.report({"zero-budget", card.placeOf(field),
                       concat(quote(field->name), " is zero, so the run has no budget"), std::string(field->name)});
    } else if (limit && asked > review.policy.budget(keyOf(rule))) {
        review.report({rule,
                       card.placeOf(field),
                       concat(quote(field->name), " is ", asked, ", but the policy allows ", limit->normal),
                       concat(asked),
                       {},
                       limit->place});
    }
}

void checkComponents(Review& review, const Record& card)
{
    if (!review.policy.isSet("components"))
        return;
    for (const Node& item : card.items("components"))
        review.checkAllowed("component-not-allowed", trimmed(item.text()), card.placeOf(item));
    if (card.items("components").empty()) {
        Finding finding = review.notAllowed("component-not-allowed", "none", card.placeOf("components"), {});
        finding.message = "The policy lists its components, so the card must name some";
        review.report(std::move(finding));
    }
}

} // namespace

void applyPreflightGate(Review& review)
{
    const Record& card = *review.card.top();
    checkDataClasses(review, card);
    checkTools(review, card);
    checkSink(review, card);
    checkWord(review, card, "sla", "sla-promised", "needs a contracted endpoint");
    checkWord(review, card, "human_merge", "unattended-merge", "lets the output be merged unread");
    checkBudget(review, card, "max_wall_clock_s", "wall-clock-over-budget");
    checkBudget(review, card, "max_tool_calls", "tool-calls-over-budget");
    checkWord(review, card, "assumption_policy", "guessing-allowed", "lets the agent fill gaps with guesses");
    checkWord(review, card, "host_class", "unknown-host-class", "does not claim a free host");
    checkComponents(review, card);
}

} // namespace jobgate
