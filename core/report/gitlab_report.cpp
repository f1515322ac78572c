#include "base/json_writer.h"
#include "report/ci_reports.h"

#include <ostream>

namespace jobgate {

void writeGitlabQuality(std::ostream& out, const FindingList& findings)
{
    constexpr std::array<std::string_view, 3> severities{"blocker", "minor", "info"};
    const std::vector<std::string> identities = identitiesOf(findings);
    auto identity = identities.begin();
    std::string text;
    JsonWriter json(text, 1);
    json.array(findings, [&](const Finding* finding) {
        json.object([&] {
            json.member("description", messageWithHelp(*finding));
            json.member("check_name", finding->rule->name);
            json.member("fingerprint", *identity++);
            json.member("severity", severities.at(static_cast<std::size_t>(finding->severity)));
            json.key("location").object([&] {
                json.member("path", finding->place.path());
                json.key("lines").object([&] { json.member("begin", finding->place.position().line); });
            });
        });
    });
    out << text << "\n";
}

} // namespace jobgate
