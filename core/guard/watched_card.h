#pragma once

#include "guard/bounds.h"
#include "runs/run_file.h"
#include "workspace/check.h"

namespace jobgate {

/// Keeps a card's verdict in step with the disk, and says whether a run may start or go on under it.
class WatchedCard final : public RunTerms {
public:
    explicit WatchedCard(CheckRequest request) : m_request(std::move(request)) {}

    /// Judges the card again if it, its plan, a policy or the day has changed, or if `always`. Returns whether it did.
    bool refresh(bool always = false);
    /// Null if it cannot be read as a card with a host section.
    const GuardedCard* card() const { return m_card ? &*m_card : nullptr; }

    /// With the policy's patterns, even where the card or the policy is broken.
    const Scanner& scanner() const override { return m_scanner; }

    /// Why the card cannot start a run.
    std::optional<Failure> faultAtStart() const;
    Result<RunTotals> newRun(std::int64_t now) const override;
    Result<Done> checkStillHolds(const RunTotals& run) const override;

private:
    void take(Verdict verdict);
    void watch(const std::string& path);

    CheckRequest m_request;
    std::optional<GuardedCard> m_card;
    Failure m_failure;
    Scanner m_scanner = Scanner::builtIn();
    std::string m_cardDigest;
    std::string m_policyDigest;
    std::vector<std::pair<std::string, FileStamp>> m_watched;
};

} // namespace jobgate
