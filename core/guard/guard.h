#pragma once

#include "guard/tool_call.h"
#include "guard/watched_card.h"

namespace jobgate {

/// Why a call is denied, as sentences for the agent and without secrets; nothing if it may go ahead.
using Denial = std::optional<std::string>;

/// Holds a run to its card. Any number of guards, in any processes, may share a run; any error denies.
class Guard {
public:
    /// `request` names the card. Fails if there is no run, and the card cannot start one.
    static Result<Guard, Failure> open(CheckRequest request);

    /// Whether a tool is on the card.
    bool offers(std::string_view tool) const;
    /// Judges, counts and logs a call. Relative paths in a proxied call are made absolute.
    Denial admit(ToolCall& call);
    /// Keeps back what a call returned if the scan finds something in `texts`.
    Denial screen(const ToolCall& call, const std::vector<std::string_view>& texts);
    /// Keeps back a result that cannot be scanned or that asks for what is not allowed; `what` completes "it ".
    Denial withhold(const ToolCall& call, std::string_view what);
    /// The server has found that an admitted call does not fit its tool. A denial means that this ended the run.
    Denial noteSchemaMiss(const ToolCall& call);
    /// Ends the run if its time is up.
    Denial checkClock();
    /// When the run's time is up, as of the last call; nothing before the first.
    std::optional<std::int64_t> deadline() const;

    /// What the scan finds in a text, as a noun phrase; empty if nothing, or only what an exception waives.
    std::string findingIn(std::string_view text) const;
    std::string maskedText(std::string_view text) const;
    /// Those of some absolute paths whose existence the agent may know of.
    std::vector<bool> mayName(const std::vector<std::string>& paths) const;

private:
    Guard(WatchedCard replay, RunFile file) : m_watched(std::move(replay)), m_file(std::move(file)) {}

    template <typename Decide>
    Denial withRun(const Decide& decide);
    Refusal examine(ToolCall& call, CallRecord& record, bool justJudged) const;
    bool isRepeat(const CallRecord& record) const;
    Denial conclude(const Descriptor& lock, CallRecord record, Refusal refusal);
    Denial noteAfterwards(const ToolCall& call, Refusal refusal);

    WatchedCard m_watched;
    RunFile m_file;
    /// The card was judged a moment ago, and no call has been since.
    bool m_fresh = true;
};

} // namespace jobgate
