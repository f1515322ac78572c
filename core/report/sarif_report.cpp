#include "base/json_writer.h"
#include "base/text.h"
#include "base/well_known.h"
#include "report/ci_reports.h"

#include <QByteArray>

#include <ostream>

namespace jobgate {
namespace {

/// In a result's message, brackets make links and braces make placeholders.
std::string sarifEscaped(std::string_view text)
{
    std::string escaped;
    for (const char c : text) {
        if (c == '[' || c == ']')
            escaped += '\\';
        escaped.append(c == '{' || c == '}' ? 2 : 1, c);
    }
    return escaped;
}

void writeSarifText(JsonWriter& json, std::string_view name, std::string_view text)
{
    json.key(name).object([&] { json.member("text", text); });
}

void writeSarifPlace(JsonWriter& json, const Place& place)
{
    const Position start = place.position();
    const Position end = place.source->positionOf(place.span.end);
    json.key("physicalLocation").object([&] {
        json.key("artifactLocation").object([&] {
            json.member("uri", QByteArray::fromStdString(place.path()).toPercentEncoding("/").toStdString());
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
        writeSarifText(json, "shortDescription", rule.title);
        writeSarifText(json, "fullDescription", rule.why);
        writeSarifText(json, "help", rule.help);
    });
}

void writeSarifEnds(JsonWriter& json, const Finding& finding)
{
    const std::array ends{std::pair{&finding.policy, "The policy's line"}, std::pair{&finding.content, "Found here"}};
    json.key("relatedLocations").array(ends, [&](const auto& end) {
        const Place& place = *end.first;
        if (!place)
            return;
        const bool isFile = place.path() != builtInPolicyPath;
        json.object([&] {
            writeSarifText(json, "message", isFile ? end.second : "The built-in policy");
            if (isFile)
                writeSarifPlace(json, place);
        });
    });
}

void writeSarifResult(JsonWriter& json, const Finding& finding, std::string_view identity)
{
    json.object([&] {
        json.member("ruleId", finding.rule->name);
        json.member("ruleIndex", finding.rule.index());
        json.member("level", finding.severity == Severity::Waived ? "note" : nameOf(finding.severity));
        writeSarifText(json, "message", sarifEscaped(messageWithHelp(finding)));
        json.key("locations").array(std::array{&finding.place}, [&](const Place* place) {
            json.object([&] { writeSarifPlace(json, *place); });
        });
        writeSarifEnds(json, finding);
        json.key("partialFingerprints").object([&] { json.member("jobgate/v1", identity); });
        if (finding.severity == Severity::Waived)
            json.key("suppressions").raw(R"([{"kind": "external"}])");
    });
}

} // namespace

void writeSarif(std::ostream& out, const FindingList& findings)
{
    std::string text;
    JsonWriter ruleList(text, 1);
    ruleList.array(rules, [&](const Rule& rule) { writeSarifRule(ruleList, rule); });
    out << R"({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0",)" << "\n"
        << R"("runs": [{"columnKind": "unicodeCodePoints", "tool": {"driver": {"name": "Jobgate", "rules": )" << text
        << "}},\n";

    const std::vector<std::string> identities = identitiesOf(findings);
    auto identity = identities.begin();
    text.clear();
    JsonWriter results(text, 1);
    results.array(findings, [&](const Finding* finding) { writeSarifResult(results, *finding, *identity++); });
    out << "\"results\": " << text << "}]}\n";
}

} // namespace jobgate
