#include "guard/watched_card.h"

#include "base/paths.h"
#include "base/well_known.h"
#include "policy/policy_secrets.h"
#include "runs/local_secrets.h"
#include "workspace/scope.h"

namespace jobgate {

bool WatchedCard::refresh(bool always)
{
    if (!m_watch.refresh(always))
        return false;
    m_card.reset();
    const Result<Verdict, Failure>& verdict = m_watch.verdict();
    if (!verdict) {
        m_failure = verdict.error();
        m_scanner = scannerAround({(m_watch.request().currentFolder / m_watch.request().paths.front()).parent_path()});
        return true;
    }
    m_scanner = verdict->policy->scanner();
    if (!verdict->card->has(Section::Host)) {
        m_failure = failureOver(
            *verdict, concat("the guard needs a card with a host section, and ", printable(verdict->path),
                             verdict->card->top() ? " has none; `jobgate new --host` writes one" : " cannot be read"));
        return true;
    }
    m_card.emplace(*verdict, m_watch.root());
    return true;
}

std::optional<Failure> WatchedCard::faultAtStart() const
{
    if (!m_card)
        return m_failure;
    const Verdict& verdict = m_card->verdict;
    if (verdict.mayStartRun())
        return std::nullopt;
    return failureOver(verdict, concat("the guard starts only for a ready card, and ", printable(verdict.path), " is ",
                                       nameOf(verdict.status)));
}

Result<Done> WatchedCard::checkStillHolds(const RunTotals& run) const
{
    if (!m_card)
        return Error{"The card no longer holds: " + m_failure.message};
    return m_watch.checkStillHolds(run.card, run.policy);
}

Result<RunTotals> WatchedCard::newRun(std::int64_t now) const
{
    if (const auto fault = faultAtStart())
        return Error{fault->message};
    if (const auto stay = checkLocalSecretsStay(m_card->verdict, m_card->root, m_card->root); !stay)
        return stay.error();
    return RunTotals{.startedAt = now,
                     .maxCalls = m_card->record().count("max_tool_calls"),
                     .maxSeconds = m_card->record().count("max_wall_clock_s"),
                     .card = m_watch.cardDigest(),
                     .policy = m_watch.policyDigest()};
}

} // namespace jobgate
