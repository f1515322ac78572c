#include "policy/shown.h"

#include "base/replacing.h"
#include "scan/fingerprints.h"
#include "scan/masking/mask.h"

namespace jobgate {

std::string maskedValue(const PolicyEntry& entry, const Policy& policy)
{
    if (entry.rule && lacksFingerprint(*entry.rule, entry.value))
        return std::string(maskRun);
    // In `secrets.example:8200` the port looks like a value given to a secret's name, and a reviewer has to see it.
    const std::string_view key = entry.rule ? (*entry.rule)->policyKey : entry.key->name;
    const std::string_view value = entry.value;
    const std::size_t colon = std::min(value.rfind(':'), value.size());
    const std::string_view port = value.substr(colon);
    if (isOneOf(key, {"allowed_hosts", "forbidden_hosts"}) && port.size() > 1 && port.size() <= 6 &&
        isNumber(port.substr(1)))
        return concat(masked(value.substr(0, colon), policy.scanner()), port);
    return masked(value, policy.scanner());
}

std::string quotedValue(const PolicyEntry& entry, const Policy& policy)
{
    return quote(maskedValue(entry, policy));
}

std::string_view cardsOf(const PolicyEntry& exception)
{
    if (exception.coversEveryCard())
        return "every card";
    const std::string_view pattern = exception.cards;
    const bool isName = pattern.starts_with("**/") && split(pattern, "/").size() == 2;
    return pattern.substr(isName ? 3 : 0);
}

void waive(Finding& finding, const PolicyEntry& exception, const Policy& policy)
{
    finding.severity = Severity::Waived;
    finding.policy = exception.place;
    finding.advice =
        concat("An exception waives this", exception.expires ? " through " + isoDate(*exception.expires) : "", ": ",
               quote(safeText(exception.reason, policy.scanner())), ".");
}

std::string summaryOf(const Runner& runner)
{
    // Not `quote`, which would cut off the end of a command that someone has to review.
    const auto part = [&](std::string_view lead, std::string_view key) {
        const std::string detail = runnerDetail(runner, key);
        return detail.empty() ? "" : concat(lead, "`", withReplacements(printable(detail), {{"`", "'"}}), "`");
    };
    return concat(part("", "agent"), part("", "command"), part(" with ", "model"),
                  runner.endpoint.empty() ? " with no network" : part(" at ", "endpoint"), part(", key from ", "key"),
                  runner.dataClasses.empty() ? "; may see nothing" : part("; may see ", "data_classes"),
                  runner.toolchains ? " and toolchains" : "");
}

std::string plainSummaryOf(const Runner& runner, const Policy& policy)
{
    return withReplacements(maskedName(summaryOf(runner), policy.scanner()), {{"`", ""}});
}

std::string originOf(const PolicyEntry& entry)
{
    return entry.isBuiltIn() ? "built in" : entry.place.pathAndLine();
}

} // namespace jobgate
