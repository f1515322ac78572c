#include "gates/history.h"

#include "base/names.h"
#include "commands/plan_mentions.h"
#include "document/scalars.h"
#include "scan/masking/mask.h"

namespace jobgate {
namespace {

/// The verdict knows only the secrets of today's card.
std::string quotedFrom(const EarlierJob& earlier, std::string_view value)
{
    return concat(safeQuote(value, earlier.policy->scanner()), " at ", quote(earlier.ref));
}

/// The field table lists the choices from the mildest up.
void compareChoice(GateContext& context, const EarlierJob& earlier, FieldId field)
{
    const Record& card = *context.card.top();
    const std::string_view now = card.choice(field);
    const std::string_view then = earlier.card.top()->choice(field);
    const std::vector<std::string_view>& choices = choicesOf(field);
    if (then.empty() || (!now.empty() && std::ranges::find(choices, now) >= std::ranges::find(choices, then)))
        return;
    context.report(
        {"looser-label", card.placeOf(field),
         concat(quote(field->name), " is ", now.empty() ? "gone" : quote(now), ", and was ", quotedFrom(earlier, then)),
         std::string(field->name)});
}

void compareHostClasses(GateContext& context, const EarlierJob& earlier)
{
    const Record& card = *context.card.top();
    for (const Node& then : earlier.card.top()->items("data_classes")) {
        const auto isSame = [&](const Node& now) { return sameName(now.text(), then.text()); };
        const bool mayLeave = context.policy.match("allowed_data_classes", then.text()) &&
                              !context.policy.match("forbidden_data_classes", then.text());
        if (!mayLeave && !isSame(card.node("data_class")) && std::ranges::none_of(card.items("data_classes"), isSame))
            context.report({"looser-label", card.placeOf("data_classes"),
                            "`data_classes` no longer names what was " + quotedFrom(earlier, then.text()),
                            "data_classes"});
    }
}

void compareJobClass(GateContext& context, const EarlierJob& earlier)
{
    constexpr KeyId blocked = "job_classes_blocked_on_free_host";
    const Record* plan = context.card.plan();
    const std::string_view now = plan ? plan->text("job_class") : "";
    const std::string_view then = earlier.card.plan()->text("job_class");
    if (sameName(now, then) || context.policy.match(blocked, now) ||
        !(earlier.policy->match(blocked, then) || context.policy.match(blocked, then)))
        return;
    context.report(
        {"left-blocked-class", plan ? plan->placeOf("job_class") : context.card.top()->start(),
         concat("The job class is ", plan ? quote(now) : "gone", ", and was the blocked ", quotedFrom(earlier, then)),
         std::string(now)});
}

/// The highest count that a plan gives anywhere, and its place.
std::optional<std::pair<int, Span>> mostRetries(const std::vector<Mention>& mentions)
{
    std::optional<std::pair<int, Span>> most;
    for (const Mention& mention : mentions) {
        const auto count = mention.kind == Mention::Kind::Retries ? parseCount(mention.value) : std::nullopt;
        if (count && (!most || *count > most->first))
            most = {*count, mention.span};
    }
    return most;
}

} // namespace

void compareLabels(GateContext& context, const EarlierJob& earlier)
{
    if (!earlier.card.top())
        return;
    compareChoice(context, earlier, "data_class");
    compareChoice(context, earlier, "side_effect");
    compareHostClasses(context, earlier);
    if (earlier.card.plan())
        compareJobClass(context, earlier);
}

void compareRetries(GateContext& context, const std::vector<Mention>& mentions, const EarlierJob& earlier)
{
    if (!earlier.card.plan() || earlier.policy->budget("max_retries") != context.policy.budget("max_retries"))
        return;
    const auto now = mostRetries(mentions);
    const auto then = mostRetries(mentionsOf(*earlier.card.plan(), *earlier.policy));
    if (!now || !then || now->first <= then->first)
        return;
    const PolicyEntry* budget = context.policy.budgetEntry("max_retries");
    context.report({.rule = "retries-grew",
                    .place = {context.card.plan()->source(), now->second},
                    .message = concat("Retries grew from ", then->first, " to ", now->first, " since ",
                                      quote(earlier.ref), ", and the budget did not change"),
                    .value = concat(now->first),
                    .policy = budget ? budget->place : Place()});
}

} // namespace jobgate
