#include "changes/probe.h"

#include "base/json_writer.h"
#include "base/paths.h"
#include "gates/judge.h"
#include "policy/shown.h"
#include "policy/values/hosts.h"
#include "workspace/disk_repository.h"

namespace jobgate {
namespace {

/// The keys whose entries decide about a kind of value, the ban first.
std::array<KeyId, 2> keysFor(ProbeKind kind)
{
    if (kind == ProbeKind::Host)
        return {"forbidden_hosts", "allowed_hosts"};
    if (kind == ProbeKind::Tool)
        return {"forbidden_tools", "allowed_tools"};
    return {"sensitive_files", "allowed_paths"};
}

std::string jobNaming(ProbeKind kind, std::string_view value)
{
    std::string literal;
    // A bare word among a command's arguments need not be a path.
    JsonWriter(literal).value(concat(kind == ProbeKind::Path && !isAnchored(value) ? "./" : "", value));
    if (kind == ProbeKind::Tool)
        return concat(R"({"host_class": "free_inference", "data_classes": ["synthetic"], "output_sink": "drafts", )",
                      R"("sla": "none", "human_merge": "required", "max_wall_clock_s": 1, "max_tool_calls": 1, )",
                      R"("assumption_policy": "refuse_if_unspecified", "allowed_tools": [)", literal, "]}");
    return concat(R"({"job_class": "x", "working_directory": ".", "timezone": "UTC", "retries": 0, )",
                  kind == ProbeKind::Host ? R"("egress_hosts": [)" : R"("argv": ["cat", )", literal, "]}");
}

/// Says so if an entry misses a host only by its port, or by the name at the top of its wildcard.
void explainNearMiss(ProbeAnswer& answer, const Policy& policy, std::string_view value)
{
    const auto host = hostOf(splitAddress(value));
    if (!host)
        return;
    const PolicyEntry* portless = policy.match("allowed_hosts", host->name).entry;
    const PolicyEntry* wildcard = policy.match("allowed_hosts", "a." + host->text()).entry;
    if (portless && !portless->normal.ends_with(":443"))
        answer = {false, portless, quotedValue(*portless, policy) + " names no port, so it allows only 80 and 443."};
    else if (wildcard && wildcard->normal.starts_with('*'))
        answer = {false, wildcard, quotedValue(*wildcard, policy) + " covers the names below that one, not itself."};
}

ProbeAnswer refusalOf(const Finding& finding, const Verdict& verdict, ProbeKind kind)
{
    const Policy& policy = *verdict.policy;
    const auto [bans, list] = keysFor(kind);
    ProbeAnswer answer{.why = finding.message + "."};
    const auto ban = std::ranges::find(verdict.usedEntries, bans, &PolicyEntry::key);
    if (ban != verdict.usedEntries.end())
        return {false, *ban, concat(finding.message, ", by ", quotedValue(**ban, policy), " (", originOf(**ban), ").")};
    answer.entry = policy.match(list, finding.value).expired;
    if (!answer.entry && finding.rule == RuleId("host-not-allowed"))
        explainNearMiss(answer, policy, finding.value);
    return answer;
}

} // namespace

ProbeAnswer probe(const std::filesystem::path& root, const PolicyTree& policies, const std::string& folder,
                  ProbeKind kind, std::string_view value)
{
    value = trimmed(value);
    const auto [bans, list] = keysFor(kind);
    if (value.empty())
        return {.why = concat("Type a ", list->noun, ".")};
    const DiskRepository repository(root);
    const std::string text = jobNaming(kind, value);
    const Card card(std::make_shared<const Source>(childPath(folder, "<any card>.json"), text),
                    [&](const std::string& path) { return repository.open(path); });
    const Verdict verdict = judge(card, policies.policyFor(folder), repository);

    // The rest of the made-up job may well break this policy too. The value is the last thing in its text.
    const std::size_t start = text.find('[', kind == ProbeKind::Tool ? text.find("allowed_tools") : 0);
    for (const Finding& finding : verdict.findings) {
        if (finding.isError() && finding.place.span.begin > start)
            return refusalOf(finding, verdict, kind);
    }
    for (const Finding& finding : verdict.findings) {
        const auto exception = std::ranges::find(verdict.usedEntries, finding.rule, &PolicyEntry::rule);
        if (exception != verdict.usedEntries.end() && finding.place.span.begin > start)
            return {true, *exception,
                    concat("An exception (", originOf(**exception), ") waives ", quote(finding.rule->name), ".")};
    }
    if (const auto entry = std::ranges::find(verdict.usedEntries, list, &PolicyEntry::key);
        entry != verdict.usedEntries.end()) {
        const std::string until = (*entry)->expires ? " until " + isoDate(*(*entry)->expires) : "";
        return {true, *entry,
                concat(quotedValue(**entry, *verdict.policy), " (", originOf(**entry), ") allows it", until, ".")};
    }
    if (kind != ProbeKind::Path)
        return {.why = concat("That is not a ", list->noun, ".")};
    return {true, nullptr,
            repository.facts(value).outsideRoot ? "The system's programs need no entry."
                                                : "It is inside the workspace, and its name is not sensitive."};
}

} // namespace jobgate
