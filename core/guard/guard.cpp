#include "guard/guard.h"

#include "base/paths.h"
#include "guard/agent_tools.h"
#include "guard/bounds.h"
#include "guard/hooks/served_calls.h"
#include "guard/reaches/test_steps.h"
#include "guard/reaches/tool_reaches.h"
#include "policy/values/hosts.h"
#include "runs/card_tools.h"
#include "runs/log_names.h"
#include "runs/run.h"
#include "scan/masking/mask.h"

namespace jobgate {
namespace {

bool reachesCode(const Reaches& reaches)
{
    return std::ranges::any_of(reaches, [](const Reach& reach) {
        return reach.kind == Reach::Kind::Program && runsCode(programCalled(reach.value));
    });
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

} // namespace

Result<Guard, Failure> Guard::open(CheckRequest request)
{
    const std::filesystem::path path = request.currentFolder / request.paths.front();
    WatchedCard card(std::move(request));
    card.refresh();
    if (auto fault = card.faultAtStart()) {
        if (const auto run = readRun(path); run && run->state == Run::State::NotStarted)
            return std::move(*fault);
    }
    agreeOnLogFolder(path);
    auto file = RunFile::of(path);
    if (!file)
        return Failure{file.error().message};
    return Guard(std::move(card), std::move(*file));
}

bool Guard::offers(std::string_view tool) const
{
    return m_watched.card() && isServersToolOnCard(m_watched.card()->verdict, tool);
}

Denial Guard::admit(ToolCall& call)
{
    // Without a run, the proxy may have waited long since it opened, and listed files must be judged as they are now.
    const bool starting = call.proxied && !m_run.hasBegun();
    const bool justOpened = std::exchange(m_fresh, false) && !call.proxied;
    const bool justJudged = m_watched.refresh(starting) || justOpened;
    CallRecord record{.via = call.via, .tool = call.tool, .id = call.id.empty() ? "" : digestOf(call.id)};
    if (!call.proxied && isBookkeeping(call.tool) && whyOutOfSight(call).empty())
        return m_run.passFreely(std::move(record), m_watched);
    // Scanning can take long, so it is done before other calls are kept waiting.
    Refusal refusal = m_watched.card() ? examine(call, record, justJudged) : Refusal();
    return m_run.count(std::move(record), std::move(refusal), m_watched);
}

Refusal Guard::examine(ToolCall& call, CallRecord& record, bool justJudged) const
{
    const GuardedCard& card = *m_watched.card();
    const std::vector<std::string_view> serversNames =
        call.proxied ? std::vector<std::string_view>{record.tool} : serversNamesFor(call);
    const std::string root = call.root.empty() ? card.root : call.root;
    const auto served = call.proxied ? std::nullopt : servedToolFor(call, m_log, root);
    // A hook and the proxy must give one call the same key, and it must not be that of one of the agent's own tools.
    const std::string identity =
        serversNames.empty() ? purposeOf(call.tool) : concat("mcp ", served ? served->name : serversNames.front());
    // The call is judged as the proxy will judge it. Another server's tool of that name is not the one on the card.
    if (served && served->isCertain) {
        call = {.via = call.via,
                .tool = served->name,
                .arguments = std::move(call.arguments),
                .proxied = true,
                .agent = std::string(proxyName)};
    }

    const std::string folder = call.folder.empty() ? root : call.folder;
    const Card& written = *card.verdict.card;
    const Reaches reaches =
        reachesOf(call, {*card.verdict.policy, folder, programsOf(written), testScriptOf(written), root});
    Bounds bounds(
        card, {[this] { return runStart(); }, justJudged && root == card.root, normalPath(folder), call.session, root});
    call.runsCode = reachesCode(reaches);
    record.target = targetOf(reaches, bounds);
    record.key = digestOf(concat(identity, " ", record.target));
    if (Refusal refusal = judgeTool(call, record.tool))
        return refusal;
    Refusal refusal = bounds.judge(reaches);
    if (!refusal && !call.proxied && standsForShell(call.tool) && call.runsCode)
        return {CallCause::NotUnderstood, "The call cannot be judged: no hook would see what its code prints",
                "Run it as an ordinary command, in the background if need be."};
    // A path is named in its normal form, in which a secret may have lost the shape that it is found by.
    for (const Reach& reach : refusal ? std::span(reaches) : std::span<const Reach>()) {
        if (auto secrets = secretsIn(reach.value, m_watched.scanner()); !secrets.empty()) {
            const Scanner knowing = m_watched.scanner().knowing(std::move(secrets));
            for (std::string* text : {&record.target, &refusal.reason, &refusal.advice})
                *text = masked(*text, knowing);
        }
    }
    return refusal;
}

Refusal Guard::judgeTool(const ToolCall& call, std::string_view agentsName) const
{
    const Verdict& job = m_watched.card()->verdict;
    const auto declined = [](std::string_view cause) {
        return Refusal{CallCause::NotUnderstood, concat("The call cannot be judged: it ", cause), "Go on without it."};
    };
    if (isToolForbidden(job, agentsName))
        return toolExit(maskedText(agentsName));
    if (call.proxied)
        return offers(call.tool) ? Refusal() : toolExit(maskedText(agentsName));
    if (const std::string_view cause = whyOutOfSight(call); !cause.empty())
        return declined(cause);
    if (isToolOnCard(job, call.tool) || startsSubAgent(call.tool) ||
        (standsForShell(call.tool) && isToolOnCard(job, "shell")))
        return {};
    const std::string_view cause = whyNeedsListing(call.tool);
    return cause.empty() ? toolExit(maskedText(agentsName)) : declined(cause);
}

std::optional<std::int64_t> Guard::runStart() const
{
    if (!m_log.exists())
        return std::nullopt;
    const auto lock = m_log.lock();
    if (!lock || !m_log.catchUp(*lock) || m_log.recent().empty() || !hasBegunBy(m_log.recent().back()))
        return std::nullopt;
    return m_log.recent().back().run.startedAt;
}

void Guard::noteRefusal(std::string_view via, std::string_view subject, Refusal refusal)
{
    // A person may have changed the card and reset the run since the last call.
    m_watched.refresh();
    m_run.noteRefusal({.via = std::string(via), .tool = std::string(subject)}, std::move(refusal), m_watched);
}

Denial Guard::noteAfterwards(const ToolCall& call, Refusal refusal)
{
    return m_run.noteAfterwards({.via = call.via, .tool = call.tool}, std::move(refusal), m_watched);
}

Denial Guard::screen(const ToolCall& call, const std::vector<std::string_view>& texts)
{
    for (const std::string_view text : texts) {
        if (const auto found = findingIn(text))
            return noteAfterwards(
                call, {CallCause::BarredContent, "The result is withheld, because the scan found: " + *found});
    }
    return std::nullopt;
}

Denial Guard::screenOutput(ToolCall& call, const std::vector<std::string_view>& texts)
{
    if (const GuardedCard* card = m_watched.card(); card && !readsCommandsOutput(call.tool)) {
        const Reaches reaches = reachesOf(call, {*card->verdict.policy, card->root});
        const bool namesPrograms = std::ranges::count(reaches, Reach::Kind::Program, &Reach::kind) > 0;
        if (namesPrograms && !reachesCode(reaches))
            return std::nullopt;
    }
    return screen(call, texts);
}

Denial Guard::withhold(const ToolCall& call, std::string_view what)
{
    return noteAfterwards(call, {CallCause::NotUnderstood, concat("The result is withheld, because it ", what)});
}

Denial Guard::noteSchemaMiss(const ToolCall& call)
{
    const Denial denial =
        noteAfterwards(call, {CallCause::SchemaMiss, "The server found that the call does not fit its tool"});
    return m_run.last() && m_run.last()->outcome == CallOutcome::Ended ? denial : std::nullopt;
}

Denial Guard::checkClock()
{
    return m_run.checkClock(m_watched);
}

std::optional<std::int64_t> Guard::deadline() const
{
    return m_run.hasBegun() ? std::optional(m_run.last()->run.deadline()) : std::nullopt;
}

std::optional<std::string> Guard::findingIn(std::string_view text) const
{
    const GuardedCard* card = m_watched.card();
    std::vector<Detection> found = m_watched.scanner().scanText(text);
    if (card)
        found = card->verdict.policy->unwaived(std::move(found), card->verdict.path);
    return found.empty() ? std::nullopt : std::optional(found.front().label);
}

std::string Guard::maskedText(std::string_view text) const
{
    return masked(text, m_watched.scanner());
}

std::vector<bool> Guard::mayName(const std::vector<std::string>& paths) const
{
    std::vector<bool> visible(paths.size());
    if (const GuardedCard* card = m_watched.card()) {
        Bounds bounds(*card, {[this] { return runStart(); }});
        for (std::size_t i = 0; i < paths.size(); ++i)
            visible[i] = bounds.mayName(paths[i]);
    }
    return visible;
}

} // namespace jobgate
