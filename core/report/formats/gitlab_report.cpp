#include "base/json_writer.h"
#include "base/text.h"
#include "report/finding_text.h"
#include "report/formats/writers.h"
#include "report/markup/json_text.h"

#include <ostream>

namespace jobgate {
namespace {

struct QualityIssue {
    std::string_view description;
    std::string_view check;
    std::string_view fingerprint;
    Severity severity = Severity::Error;
    std::string_view path = ".";
    int line = 1;
};

void writeIssue(JsonWriter& json, const QualityIssue& issue)
{
    constexpr std::array<std::string_view, 3> severities{"blocker", "minor", "info"};
    json.object([&] {
        json.member("description", issue.description);
        json.member("check_name", issue.check);
        json.member("fingerprint", issue.fingerprint);
        json.member("severity", severities.at(static_cast<std::size_t>(issue.severity)));
        json.key("location").object([&] {
            json.member("path", issue.path);
            json.key("lines").object([&] { json.member("begin", issue.line); });
        });
    });
}

} // namespace

void writeGitlabQuality(std::ostream& out, const FindingSet& set)
{
    const std::vector<std::string> identities = set.identities();
    out << "[";
    writeJsonItems(out, set.findings.size() + (set.failed ? 1 : 0), [&](JsonWriter& json, std::size_t i) {
        if (i == set.findings.size()) {
            writeIssue(json, {set.outcome, "could-not-run", concat("jobgate ", set.command)});
            return;
        }
        const Finding& finding = *set.findings[i];
        writeIssue(json, {wholeMessage(finding), finding.rule->name, identities[i], finding.severity,
                          set.pathOf(finding.place), finding.place.positionInFile().line});
    });
    out << "]\n";
}

} // namespace jobgate
