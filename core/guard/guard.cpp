#include "guard/guard.h"

#include "base/paths.h"
#include "commands/invocation.h"
#include "guard/reaches/tool_reaches.h"
#include "policy/values/hosts.h"
#include "policy/values/tools.h"
#include "runs/run.h"
#include "scan/masking/mask.h"

namespace jobgate {
namespace {

constexpr std::size_t longestLogged = 400;
constexpr std::int64_t repeatWindowMs = 10'000;
constexpr std::string_view resetAdvice =
    "Stop, and tell the user. Only a person may start a new run, with `jobgate guard reset`.";

std::string endedText(const CallRecord& ending)
{
    return concat("The run has ended. ", ending.reason, ". ", resetAdvice);
}

std::string errorText(std::string_view message)
{
    return concat("The guard cannot judge the call: ", message, ".");
}

/// The program that the card's plan runs, behind any wrappers.
std::string planProgramOf(const Card& card)
{
    std::vector<Word> words;
    for (const Node& item : card.plan() ? card.plan()->items("argv") : std::span<const Node>()) {
        for (const std::string_view word : split(item.text(), " "))
            words.push_back({std::string(word)});
    }
    std::string name;
    while (!words.empty()) {
        Invocation invocation = unwrap(words);
        name = std::move(invocation.name);
        words = std::move(invocation.innerCommand);
    }
    return name;
}

std::string targetOf(const Reaches& reaches, const Bounds& bounds)
{
    std::vector<std::string> parts;
    std::size_t length = 0;
    for (const Reach& reach : reaches) {
        std::string part;
        if (reach.kind == Reach::Kind::Host)
            part = hostOf(splitAddress(reach.value)).value_or(Host()).text();
        else if (reach.kind == Reach::Kind::Program || (reach.kind < Reach::Kind::Enter && !reach.doubtful))
            part = bounds.shown(reach.value);
        if (part.empty() || length > longestLogged || std::ranges::find(parts, part) != parts.end())
            continue;
        length += part.size();
        parts.push_back(std::move(part));
    }
    return joined(parts, " ");
}

/// Counts a call, or ends the run if there is none left.
void countCall(CallRecord& record, Refusal& refusal)
{
    if (record.run.calls < record.run.maxCalls) {
        ++record.run.calls;
        return;
    }
    record.outcome = CallOutcome::Ended;
    const std::string spent = concat("budget of ", counted(record.run.maxCalls, "call"), " is spent");
    // A packet must still learn of a violation or a stray reach.
    if (refusal.cause < CallCause::OutsidePath)
        refusal = {CallCause::CallBudget, "The " + spent};
    else
        refusal.reason += ", and the " + spent;
}

} // namespace

Result<Guard, Failure> Guard::open(CheckRequest request)
{
    auto file = RunFile::of(request.currentFolder / request.paths.front());
    if (!file)
        return Failure{file.error().message};
    WatchedCard replay(std::move(request));
    replay.refresh();
    if (auto fault = replay.faultAtStart(); fault && stampOf(file->path())[0] == 0)
        return std::move(*fault);
    return Guard(std::move(replay), std::move(*file));
}

bool Guard::offers(std::string_view tool) const
{
    const GuardedCard* card = m_watched.card();
    const auto lists = [&](FieldId field, const std::string& identity) {
        return std::ranges::any_of(card->record().items(field),
                                   [&](const Node& item) { return toolIdentity(item.text()) == identity; });
    };
    const auto forbidden = [&](const std::string& identity) { return lists("forbidden_tools", identity); };
    if (!card)
        return false;
    // Finding files by name shows no more than a listing or a search, and is how some agents list a folder.
    const std::string own = toolIdentity(tool);
    const bool implied = own == "findfiles" && !card->verdict.policy->match("forbidden_tools", tool) &&
                         (lists("allowed_tools", "listdir") || lists("allowed_tools", "searchfiles"));
    return (implied || lists("allowed_tools", own)) && std::ranges::none_of(bannableIdentities(tool), forbidden);
}

/// Calls `decide` with the log locked and read, unless the run has ended.
template <typename Decide>
Denial Guard::withRun(const Decide& decide)
{
    const auto lock = m_file.lock();
    if (const auto read = lock ? m_file.catchUp(*lock) : lock.error(); !read)
        return errorText(read.error().message);
    const CallRecord* last = m_file.recent().empty() ? nullptr : &m_file.recent().back();
    if (last && last->outcome == CallOutcome::Ended)
        return endedText(*last);
    // A clock that is set back must not hand out time again.
    const std::int64_t now = std::max(millisecondsNow(), last ? last->time : 0);
    if (last && now >= last->run.deadline()) {
        const CallRecord ending = wallClockEnding(last->run);
        return conclude(*lock, ending, {ending.cause, ending.reason});
    }
    return decide(*lock, last, now);
}

Denial Guard::admit(ToolCall& call)
{
    // Without a run, the proxy may have waited long since it opened, and listed files must be judged as they are now.
    const bool starting = call.proxied && m_file.recent().empty();
    const bool justOpened = std::exchange(m_fresh, false) && !call.proxied;
    const bool justJudged = m_watched.refresh(starting) || justOpened;
    const bool isFree = !call.proxied && isBookkeeping(call.tool);
    CallRecord record{.via = call.via, .tool = call.tool, .id = call.id.empty() ? "" : digestOf(call.id)};
    // Scanning can take long, so it is done before other calls are kept waiting.
    Refusal refusal = m_watched.card() && !isFree ? examine(call, record, justJudged) : Refusal();

    return withRun([&](const Descriptor& lock, const CallRecord* last, std::int64_t now) -> Denial {
        if (const auto fault = last ? std::nullopt : m_watched.faultAtStart())
            return errorText(fault->message);
        record.time = now;
        record.run = last ? last->run : m_watched.newRun(now);
        if (std::string fault = m_watched.faultInRun(record.run); !fault.empty())
            return conclude(lock, std::move(record), {CallCause::CardChanged, std::move(fault)});
        if (isFree)
            return std::nullopt;
        record.repeat = isRepeat(record);
        if (!record.repeat)
            countCall(record, refusal);
        return conclude(lock, std::move(record), std::move(refusal));
    });
}

Refusal Guard::examine(ToolCall& call, CallRecord& record, bool justJudged) const
{
    const GuardedCard& card = *m_watched.card();
    const std::string planProgram = planProgramOf(*card.verdict.card);
    const Reaches reaches =
        reachesOf(call, {*card.verdict.policy, call.folder.empty() ? card.root : call.folder, planProgram});
    Bounds bounds(card, justJudged);
    record.target = targetOf(reaches, bounds);
    record.key = digestOf(concat(purposeOf(call.tool), " ", record.target));
    if (!offers(call.tool))
        return {CallCause::ToolNotOnCard, concat("The tool ", quote(maskedText(call.tool)), " is not on the card")};
    Refusal refusal = bounds.judge(reaches);
    // A path is named in its normal form, in which a secret may have lost the shape that it is found by.
    for (const Reach& reach : refusal ? std::span(reaches) : std::span<const Reach>()) {
        if (auto secrets = secretsIn(reach.value, m_watched.scanner()); !secrets.empty()) {
            const Scanner knowing = m_watched.scanner().knowing(std::move(secrets));
            for (std::string* text : {&record.target, &refusal.reason})
                *text = masked(*text, knowing);
        }
    }
    return refusal;
}

bool Guard::isRepeat(const CallRecord& record) const
{
    // Without an id, a call is the same as one that another hook or the proxy has just counted, once for each.
    int unmatched = 0;
    for (const CallRecord& earlier : m_file.recent()) {
        if (earlier.key != record.key)
            continue;
        if (!record.id.empty() && earlier.id == record.id)
            return true;
        if (record.time - earlier.time > repeatWindowMs)
            continue;
        unmatched += !earlier.repeat && earlier.via != record.via && (earlier.id.empty() || record.id.empty()) ? 1 : 0;
        unmatched -= earlier.repeat && earlier.via == record.via ? 1 : 0;
    }
    return unmatched > 0;
}

Denial Guard::conclude(const Descriptor& lock, CallRecord record, Refusal refusal)
{
    const bool missed = refusal.cause == CallCause::SchemaMiss && !record.repeat;
    if (missed && ++record.run.schemaMisses > 1) {
        record.outcome = CallOutcome::Ended;
        refusal.reason += ", and that is the second such miss";
    }
    if (refusal.cause >= CallCause::WallClock)
        record.outcome = CallOutcome::Ended;
    if (refusal && record.outcome == CallOutcome::Allowed)
        record.outcome = CallOutcome::Denied;
    record.run.denials += refusal && !record.repeat && record.outcome != CallOutcome::Ended ? 1 : 0;
    record.cause = refusal.cause;
    record.reason = refusal.reason;
    for (std::string* text : {&record.tool, &record.target, &record.reason})
        *text = text->empty() ? "" : printable(maskedText(*text).substr(0, longestLogged));

    Denial denial;
    if (record.outcome == CallOutcome::Ended)
        denial = endedText(record);
    else if (refusal)
        denial = concat(record.reason, ".", missed ? " A second such miss ends the run." : "",
                        refusal.advice.empty() ? "" : " ", refusal.advice);
    const auto written = m_file.append(lock, std::move(record));
    return written ? denial : errorText(written.error().message);
}

Denial Guard::noteAfterwards(const ToolCall& call, Refusal refusal)
{
    return withRun([&](const Descriptor& lock, const CallRecord* last, std::int64_t now) -> Denial {
        if (!last)
            return refusal.reason + ".";
        const bool withheld = refusal.cause != CallCause::SchemaMiss;
        return conclude(lock,
                        {.time = now,
                         .via = call.via,
                         .tool = call.tool,
                         .outcome = withheld ? CallOutcome::Withheld : CallOutcome::Denied,
                         .run = last->run},
                        std::move(refusal));
    });
}

Denial Guard::screen(const ToolCall& call, const std::vector<std::string_view>& texts)
{
    for (const std::string_view text : texts) {
        if (const std::string found = findingIn(text); !found.empty())
            return noteAfterwards(
                call, {CallCause::BarredContent, "The result is withheld, because the scan found: " + found});
    }
    return std::nullopt;
}

Denial Guard::withhold(const ToolCall& call, std::string_view what)
{
    return noteAfterwards(call, {CallCause::NotUnderstood, concat("The result is withheld, because it ", what)});
}

Denial Guard::noteSchemaMiss(const ToolCall& call)
{
    const Denial denial =
        noteAfterwards(call, {CallCause::SchemaMiss, "The server found that the call does not fit its tool"});
    return !m_file.recent().empty() && m_file.recent().back().outcome == CallOutcome::Ended ? denial : std::nullopt;
}

Denial Guard::checkClock()
{
    return withRun([](const Descriptor&, const CallRecord*, std::int64_t) { return Denial(); });
}

std::optional<std::int64_t> Guard::deadline() const
{
    return m_file.recent().empty() ? std::nullopt : std::optional(m_file.recent().back().run.deadline());
}

std::string Guard::findingIn(std::string_view text) const
{
    const GuardedCard* card = m_watched.card();
    std::vector<Detection> found = m_watched.scanner().scanText(text);
    if (card)
        found = card->verdict.policy->unwaived(std::move(found), card->verdict.path);
    return found.empty() ? "" : found.front().label;
}

std::string Guard::maskedText(std::string_view text) const
{
    return masked(text, m_watched.scanner());
}

std::vector<bool> Guard::mayName(const std::vector<std::string>& paths) const
{
    std::vector<bool> visible(paths.size());
    if (const GuardedCard* card = m_watched.card()) {
        Bounds bounds(*card, false);
        for (std::size_t i = 0; i < paths.size(); ++i)
            visible[i] = bounds.mayName(paths[i]);
    }
    return visible;
}

} // namespace jobgate
