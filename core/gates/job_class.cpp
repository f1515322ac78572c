#include "gates/job_class.h"

#include "base/names.h"
#include "card/value_check.h"

namespace jobgate {
namespace {

constexpr KeyId blockedClasses = "job_classes_blocked_on_free_host";

bool namesOwner(const Record& record)
{
    // An address in angle brackets may follow the name.
    const auto isName = [](const Node& node) {
        const std::string_view name = trimmed(node.text().substr(0, node.text().find(" <")));
        return !node.members().empty() ||
               (!isFillerName(name) && !isListed(folded(name), "true false yes no none nobody"));
    };
    return std::ranges::any_of(record.items("owner"), isName);
}

bool isTypoFor(const std::vector<std::string>& words, std::string_view whole, std::string_view blocked)
{
    // Short names are one letter away from too many ordinary words.
    if (blocked.size() >= 5 && isNearMiss(whole, blocked))
        return true;
    for (std::size_t first = 0; first < words.size() && blocked.size() >= 8; ++first) {
        std::string run;
        for (std::size_t last = first; last < words.size() && run.size() < blocked.size(); ++last) {
            run += words[last];
            if (run.size() + 1 >= blocked.size() && editDistance(run, blocked, 1) <= 1)
                return true;
        }
    }
    return false;
}

bool refuse(GateContext& context, Finding finding, std::string_view home)
{
    finding.advice = concat(finding.rule->help, " Suggested: ", home, ".");
    const bool stands = context.report(std::move(finding));
    if (stands)
        context.verdict.betterHome = home;
    return stands;
}

} // namespace

void checkJobClassSpelling(GateContext& context)
{
    const Record& plan = *context.card.plan();
    const std::string_view jobClass = plan.text("job_class");
    const std::vector<std::string> words = wordsOf(jobClass);
    const std::string whole = joined(words, "");
    for (const Setting* setting : context.policy.settings(blockedClasses)) {
        for (const PolicyEntry& entry : setting->entries) {
            if (!isTypoFor(words, whole, entry.normal))
                continue;
            if (!context.policy.match(blockedClasses, jobClass)) {
                context.report({"misspelt-job-class",
                                plan.placeOf("job_class"),
                                concat(quote(jobClass), " is close to a blocked job class; did you mean ",
                                       quote(entry.value), "?"),
                                std::string(jobClass),
                                {},
                                entry.place});
            }
            return;
        }
    }
}

bool checkJobClass(GateContext& context, bool hasEgress)
{
    const Record& plan = *context.card.plan();
    const std::string jobClass(plan.text("job_class"));
    const std::vector<std::string> words = wordsOf(jobClass);
    const Place place = plan.placeOf("job_class");
    bool blocked = false;

    const auto isOwned = [&] { return namesOwner(plan) || namesOwner(*context.card.top()); };
    if (hasListedWord(words, "trace traces") && hasListedWord(words, "eval evals evaluation") &&
        !(isOwned() && plan.isOn("traces_redacted"))) {
        const std::string_view owner = isOwned() ? "" : "an `owner`";
        const std::string_view redacted = plan.isOn("traces_redacted") ? "" : "`traces_redacted: true`";
        blocked |= refuse(
            context,
            {"unreviewed-traces", place,
             concat(quote(jobClass), " needs ", owner, owner.empty() || redacted.empty() ? "" : " and ", redacted),
             jobClass},
            "an ephemeral runner");
    }
    if (hasEgress && hasListedWord(words, "load") && hasListedWord(words, "probe probes test tests")) {
        blocked |= refuse(
            context,
            {"load-probe-with-egress", place, concat(quote(jobClass), " would send load to other hosts"), jobClass},
            "a named staging cluster");
    }
    if (const Match ban = context.policy.match(blockedClasses, jobClass)) {
        Finding finding = context.banned("blocked-job-class", jobClass, place, *ban.entry);
        finding.message = concat("The job class ", quote(jobClass), " is blocked on a free host");
        const bool aboutSecrets = hasListedWord(words, "secret secrets credential key");
        blocked |= refuse(context, std::move(finding), aboutSecrets ? "an isolated paid runner" : "a locked debug box");
    }
    return blocked;
}

} // namespace jobgate
