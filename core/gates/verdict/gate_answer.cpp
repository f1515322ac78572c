#include "gates/verdict/gate_answer.h"

#include "base/json_writer.h"
#include "base/text.h"

namespace jobgate {

GateAnswer answerOf(const Verdict& verdict, Gate gate)
{
    const auto [result, section] = [&]() -> std::pair<GateResult, std::string_view> {
        if (gate == Gate::Route)
            return {verdict.route, "route section"};
        return gate == Gate::Preflight ? std::pair(verdict.preflight, "host section") : std::pair(verdict.plan, "plan");
    }();
    const bool present = result.state != GateState::Absent;
    GateAnswer answer{present &&
                      (verdict.status == Status::Ready || (gate == Gate::Route && verdict.status == Status::Local))};
    if (!present && verdict.status != Status::Invalid)
        answer.reasons.push_back(concat(printable(verdict.path), " has no ", section));
    for (const Finding& finding : verdict.findings) {
        if (finding.isError())
            answer.reasons.push_back(
                concat(finding.message, " (", finding.place.pathLineAndColumn(), ") [", finding.rule->name, "]"));
    }
    if (answer.reasons.empty())
        answer.reasons.push_back(verdict.reason);
    if (verdict.isGuesswork())
        answer.reasons.emplace_back("With two or more red flags, this plan is fiction");
    if (!verdict.betterHome.empty() && gate == Gate::Plan)
        answer.reasons.push_back("Better home: " + verdict.betterHome);
    return answer;
}

Venue routedVenue(const Verdict& verdict)
{
    return verdict.route.state == GateState::Absent ? Venue::Refuse : verdict.venue.value_or(Venue::Refuse);
}

std::string routeJson(const Verdict& verdict)
{
    std::string text;
    JsonWriter json(text, 2);
    json.object([&] {
        json.member("venue", nameOf(routedVenue(verdict)));
        json.key("reasons").array(answerOf(verdict, Gate::Route).reasons,
                                  [&](const std::string& reason) { json.value(reason); });
        json.member("remote_may_see_files", verdict.remoteMaySeeFiles());
        json.member("remote_may_effect", false);
    });
    return text + "\n";
}

} // namespace jobgate
