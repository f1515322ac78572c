#include "base/json_writer.h"
#include "base/replacing.h"
#include "base/text.h"
#include "report/about.h"
#include "report/finding_text.h"
#include "report/formats/writers.h"
#include "report/markup/json_text.h"

#include <QByteArray>

#include <numeric>
#include <ostream>

namespace jobgate {
namespace {

/// GitHub rejects a whole run that has more.
constexpr std::size_t mostSarifResults = 25'000;

/// On GitHub's scale, on which 9 is critical and 7 high. Empty for a rule that is not about data which could leak.
std::string_view securitySeverityOf(const Rule& rule)
{
    if (isOneOf(rule.name, {"secret-in-file", "secret-in-card", "customer-records"}))
        return "9.0";
    return isOneOf(rule.name, {"log-residue", "sensitive-file", "internal-file", "encrypted-file"}) ? "7.0" : "";
}

/// In a message, brackets make links and braces make placeholders.
std::string sarifEscaped(std::string_view text)
{
    return withReplacements(text, {{"\\", "\\\\"}, {"[", "\\["}, {"]", "\\]"}, {"{", "{{"}, {"}", "}}"}});
}

void writeSarifText(JsonWriter& json, std::string_view name, std::string_view text)
{
    json.key(name).object([&] { json.member("text", text); });
}

void writeSarifPlace(JsonWriter& json, const FindingSet& set, const Place& place)
{
    const Position start = place.positionInFile();
    const Position end = place.member().empty() ? place.source->positionOf(place.span.end) : start;
    json.key("physicalLocation").object([&] {
        json.key("artifactLocation").object([&] {
            json.member("uri", QByteArray::fromStdString(set.pathOf(place)).toPercentEncoding("/").toStdString());
        });
        json.key("region").object([&] {
            json.member("startLine", start.line);
            json.member("startColumn", start.column);
            json.member("endLine", end.line);
            json.member("endColumn", end.column);
        });
    });
}

void writeSarifRule(JsonWriter& json, const Rule& rule)
{
    json.object([&] {
        json.member("id", rule.name);
        const auto literal = [](std::string_view text) { return withReplacements(text, {{"{", "{{"}, {"}", "}}"}}); };
        writeSarifText(json, "shortDescription", literal(rule.title));
        writeSarifText(json, "fullDescription", literal(rule.why));
        json.key("help").object([&] {
            json.member("text", literal(concat(rule.why, " ", rule.help)));
            json.member("markdown", literal(concat(rule.why, "\n\n", rule.help)));
        });
        if (const std::string_view severity = securitySeverityOf(rule); !severity.empty()) {
            json.key("properties").object([&] {
                json.member("security-severity", severity);
                json.key("tags").array(std::array{"security"}, [&](const char* tag) { json.value(tag); });
            });
        }
        json.key("defaultConfiguration").object([&] {
            json.member("level", rule.effect == Effect::Warns ? "warning" : "error");
        });
    });
}

/// GitHub shows a related location only through a link in the message, and wants each to be in a file.
void writeSarifMessage(JsonWriter& json, const FindingSet& set, const Finding& finding)
{
    std::string message = sarifEscaped(messageWithHelp(finding));
    int id = 0;
    json.key("relatedLocations").array(otherEndsOf(finding), [&](const OtherEnd& end) {
        const std::string name = sarifEscaped(nameOfEnd(*end.place));
        const bool isLinked = set.canPointAt(*end.place);
        message += concat(" ", end.label, " ", isLinked ? concat("[", name, "](", ++id, ")") : name, ".");
        if (!isLinked)
            return;
        json.object([&] {
            json.member("id", id);
            writeSarifText(json, "message", concat(end.label, " ", name));
            writeSarifPlace(json, set, *end.place);
        });
    });
    writeSarifText(json, "message", message);
}

void writeSarifResult(JsonWriter& json, const FindingSet& set, const Finding& finding, std::string_view identity)
{
    json.object([&] {
        json.member("ruleId", finding.rule->name);
        json.member("ruleIndex", finding.rule.index());
        json.member("level", finding.severity == Severity::Waived ? "note" : nameOf(finding.severity));
        json.key("locations").array(std::array{&finding.place}, [&](const Place* place) {
            json.object([&] { writeSarifPlace(json, set, *place); });
        });
        writeSarifMessage(json, set, finding);
        json.key("partialFingerprints").object([&] {
            json.member("jobgate/v1", identity);
            // The only one that GitHub reads.
            json.member("primaryLocationLineHash", identity);
        });
        if (finding.severity != Severity::Waived)
            return;
        json.key("suppressions").array(std::span(&finding, 1), [&](const Finding& waived) {
            json.object([&] {
                json.member("kind", "external");
                json.member("status", "accepted");
                json.member("justification", waived.help());
            });
        });
    });
}

void writeSarifInvocation(JsonWriter& json, const FindingSet& set)
{
    using Notification = std::pair<std::string_view, std::string>;
    std::vector<Notification> notifications;
    if (set.failed)
        notifications.emplace_back("error", set.outcome);
    if (set.findings.size() > mostSarifResults)
        notifications.emplace_back("warning", concat("Only the gravest ", mostSarifResults, " of ", set.findings.size(),
                                                     " findings are listed. The JSON report has them all."));
    json.object([&] {
        json.member("executionSuccessful", !set.failed);
        json.key("toolExecutionNotifications").array(notifications, [&](const Notification& notification) {
            json.object([&] {
                json.member("level", notification.first);
                writeSarifText(json, "message", sarifEscaped(notification.second));
            });
        });
    });
}

/// The indices of the findings that fit into a run.
std::vector<std::size_t> listedInSarif(const FindingSet& set)
{
    std::vector<std::size_t> listed(set.findings.size());
    std::iota(listed.begin(), listed.end(), 0);
    if (listed.size() > mostSarifResults) {
        std::ranges::stable_sort(listed, {}, [&](std::size_t i) { return set.findings[i]->severity; });
        listed.resize(mostSarifResults);
    }
    return listed;
}

} // namespace

void writeSarif(std::ostream& out, const FindingSet& set)
{
    std::string ruleList;
    JsonWriter ruleWriter(ruleList, 1);
    ruleWriter.array(rules, [&](const Rule& rule) { writeSarifRule(ruleWriter, rule); });
    std::string invocation;
    JsonWriter invocationWriter(invocation);
    writeSarifInvocation(invocationWriter, set);
    out << R"({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0",)" << "\n"
        << R"("runs": [{"columnKind": "unicodeCodePoints", "tool": {"driver": {"name": "Jobgate", "version": ")"
        << programVersion() << R"(", "informationUri": ")" << projectAddress() << R"(", "rules": )" << ruleList
        << "}},\n\"invocations\": [" << invocation << "],\n\"results\": [";

    const std::vector<std::string> identities = set.identities();
    const std::vector<std::size_t> listed = listedInSarif(set);
    writeJsonItems(out, listed.size(), [&](JsonWriter& json, std::size_t i) {
        writeSarifResult(json, set, *set.findings[listed[i]], identities[listed[i]]);
    });
    out << "]}]}\n";
}

} // namespace jobgate
