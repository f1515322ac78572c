#include "gates/verdict/verdict.h"

#include "policy/policy.h"

#include <algorithm>

namespace jobgate {
namespace {

template <typename Enumeration>
std::string_view wordFor(Enumeration value, std::initializer_list<std::string_view> words)
{
    return words.begin()[static_cast<std::size_t>(value)];
}

} // namespace

std::string_view nameOf(Status status)
{
    return wordFor(status, {"ready", "local", "blocked", "invalid"});
}

std::string_view nameOf(Venue venue)
{
    return wordFor(venue, {"free_remote_sketch", "remote_text_local_rerun", "owned_sandbox", "local_static", "refuse"});
}

std::string_view labelOf(Venue venue)
{
    return wordFor(venue, {"Remote draft", "Remote, tested here", "Owned sandbox", "This machine", "Nowhere"});
}

std::string_view labelOf(GateState state)
{
    return wordFor(state, {"No section", "Not needed", "Passed", "Failed"});
}

std::string_view nameOf(FileState state)
{
    return wordFor(state, {"clean", "not_scanned", "missing", "sensitive_name", "outside_root", "secret",
                           "customer_records", "log_residue", "unscannable", "waived"});
}

std::string_view labelOf(FileState state)
{
    return wordFor(state,
                   {"Clean", "Not scanned", "Not written yet", "Sensitive name", "Outside the workspace",
                    "Holds a secret", "Holds customer records", "Holds log residue", "Cannot be scanned", "Waived"});
}

std::size_t Verdict::filesLeaving() const
{
    return std::ranges::count_if(files, [&](const ListedFile& file) { return wouldLeave(file); });
}

std::string Verdict::guessworkNote() const
{
    return isGuesswork() ? concat("This plan makes ", int{redFlags}, " kinds of assumption that nothing backs") : "";
}

std::string Verdict::maskedGoal() const
{
    return masked(goal, policy->scanner());
}

Secrets secretsOf(const Verdict& job)
{
    return {job.policy->scanner(), job.secrets};
}

Failure failureOver(const Verdict& job, std::string message)
{
    Failure failure{
        maskedName(std::move(message), job.policy->scanner()), {}, std::make_shared<Secrets>(secretsOf(job))};
    std::ranges::copy_if(job.findings, std::back_inserter(failure.findings), &Finding::isError);
    return failure;
}

} // namespace jobgate
