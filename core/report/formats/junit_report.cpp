#include "base/replacing.h"
#include "base/text.h"
#include "report/finding_text.h"
#include "report/formats/writers.h"
#include "report/markup/blocks.h"
#include "report/packets/packet_report.h"
#include "system/parallel.h"

#include <ostream>

namespace jobgate {
namespace {

/// Its text is printable. GitLab keeps only the first of two cases with the same class and name.
struct TestCase {
    enum class Outcome { Passed, Failure, Error };

    std::string className;
    std::string name;
    std::string file = {};
    Outcome outcome = Outcome::Passed;
    std::string message = {};
    std::string detail = {};
};

/// GitLab and Jenkins publish whatever file an `[[ATTACHMENT|PATH]]` names.
std::string xmlText(std::string_view text)
{
    return withReplacements(text, {{"&", "&amp;"},
                                   {"<", "&lt;"},
                                   {">", "&gt;"},
                                   {"\"", "&quot;"},
                                   {"[[ATTACHMENT|", "[[ATTACHMENT&lt;U+007C&gt;"}});
}

void appendTestCase(std::string& out, const TestCase& test)
{
    out += concat("    <testcase classname=\"", xmlText(test.className), "\" name=\"", xmlText(test.name),
                  test.file.empty() ? "" : "\" file=\"", xmlText(test.file), "\" time=\"0\">");
    const std::string_view element = test.outcome == TestCase::Outcome::Error ? "error" : "failure";
    if (test.outcome != TestCase::Outcome::Passed)
        out +=
            concat("<", element, " message=\"", xmlText(test.message), "\">", xmlText(test.detail), "</", element, ">");
    else if (!test.detail.empty())
        out += concat("<system-out>", xmlText(test.detail), "</system-out>");
    out += "</testcase>\n";
}

void writeSuite(std::ostream& out, std::string_view name, const std::vector<TestCase>& tests)
{
    const auto count = [&](TestCase::Outcome outcome) {
        return std::ranges::count(tests, outcome, &TestCase::outcome);
    };
    const std::string attributes =
        concat(" name=\"", name, "\" tests=\"", tests.size(), "\" failures=\"", count(TestCase::Outcome::Failure),
               "\" errors=\"", count(TestCase::Outcome::Error), "\" time=\"0\"");
    out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites" << attributes << ">\n  <testsuite" << attributes
        << " skipped=\"0\">\n";
    writeInBlocks(out, tests.size(), [&](std::string& text, std::size_t i) { appendTestCase(text, tests[i]); });
    out << "  </testsuite>\n</testsuites>\n";
}

std::string findingLine(const Finding& finding)
{
    return concat(finding.place.pathLineAndColumn(), ": ", nameOf(finding.severity), ": ", wholeMessage(finding), " [",
                  finding.rule->name, "]\n");
}

} // namespace

void writeJunit(std::ostream& out, const Reports& report)
{
    using enum TestCase::Outcome;
    constexpr std::array outcomes{Passed, Passed, Failure, Error};
    const RepositoryPaths paths(report.folder);
    std::vector<TestCase> tests(report.jobs.size());
    parallelFor(tests.size(), 256, [&](std::size_t i) {
        const Verdict& job = *report.jobs[i];
        const std::string path = printable(paths.of(job.fullPath()));
        tests[i] = {printable(job.id), path, path, outcomes.at(static_cast<std::size_t>(job.status)), job.why()};
        for (const Finding& finding : job.findings)
            tests[i].detail += findingLine(finding);
    });
    writeSuite(out, "jobgate", tests);
}

void writeJunit(std::ostream& out, const FindingSet& set)
{
    using enum TestCase::Outcome;
    const std::string suite = concat("jobgate ", set.command);
    std::vector<TestCase> tests;
    tests.reserve(set.findings.size() + 1);
    for (const Finding* finding : set.findings)
        tests.push_back({std::string(finding->rule->name),
                         concat(finding->place.pathLineAndColumn(), ": ", finding->message),
                         printable(set.pathOf(finding->place)), Failure, finding->message, findingLine(*finding)});
    // Jenkins fails a build whose report has no case.
    if (set.failed || tests.empty())
        tests.push_back({"jobgate", suite, "", set.failed ? Error : Passed, set.outcome, set.outcome});
    writeSuite(out, suite, tests);
}

void writeJunit(std::ostream& out, const PacketReport& report)
{
    std::vector<TestCase> tests;
    tests.reserve(report.packets.size());
    for (const Verification& packet : report.packets)
        tests.push_back({packet.jobId.empty() ? "packet" : packet.jobId, packet.path, "",
                         packet.yieldsToLatest || packet.passes(report.acceptAttested) ? TestCase::Outcome::Passed
                                                                                       : TestCase::Outcome::Failure,
                         standingOf(packet), packetsText({&packet, 1}, true, {})});
    writeSuite(out, "jobgate packet verify", tests);
}

} // namespace jobgate
