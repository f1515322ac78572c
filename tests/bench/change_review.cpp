// Times Change review and lint on a made-up workspace, beside a plain check of the same cards.
#include "base/files.h"
#include "base/text.h"
#include "workspace/impact.h"
#include "workspace/policy_lint.h"

#include <QTemporaryDir>

#include <chrono>
#include <iomanip>
#include <iostream>

namespace {

using namespace jobgate;

constexpr int cardCount = 10'000;
constexpr int teamCount = 200;
constexpr int hostsPerTeam = 25;
constexpr int fileCount = 200;
constexpr std::string_view organisation =
    "working_directory: [.]\ntimezone: [UTC]\nmax_retries: 3\nteams_may_add: [allowed_hosts]\n";

std::string teamPolicy(int team)
{
    std::string text = "allowed_hosts:\n";
    for (int host = 0; host < hostsPerTeam; ++host)
        text += concat("  - h", host, ".team", team, ".example\n");
    return text;
}

std::string cardText(int i)
{
    if (i % 3 == 0)
        return concat("goal: Tidy\ndata_class: public_repo\nside_effect: none\nfiles: [src/", i % fileCount, ".py]\n");
    if (i % 3 == 1)
        return "host_class: free_inference\nallowed_tools: [read_file, list_dir]\ndata_classes: [public_docs]\n"
               "output_sink: local_drafts/\nsla: none\nhuman_merge: required\nmax_wall_clock_s: 180\n"
               "max_tool_calls: 12\nassumption_policy: refuse_if_unspecified\n";
    return concat("job_class: docs-lint\nworking_directory: .\ntimezone: UTC\nretries: 2\nargv: [ruff, check, .]\n",
                  "egress_hosts: [h", i % (hostsPerTeam + 2), ".team", i % teamCount, ".example]\n");
}

bool writeWorkspace(const std::filesystem::path& root)
{
    bool written = static_cast<bool>(writeNewFile(root / "jobgate.yaml", organisation));
    for (int i = 0; i < fileCount; ++i)
        written = written && writeNewFile(root / concat("src/", i, ".py"), "print('hello')\n");
    for (int i = 0; i < teamCount; ++i)
        written = written && writeNewFile(root / concat("cards/team", i, "/jobgate.yaml"), teamPolicy(i));
    for (int i = 0; i < cardCount; ++i)
        written = written && writeNewFile(root / concat("cards/team", i % teamCount, "/", i, ".yaml"), cardText(i));
    return written;
}

template <typename Work>
double fastestMilliseconds(const Work& work)
{
    auto fastest = std::chrono::duration<double, std::milli>::max();
    for (int run = 0; run < 9; ++run) {
        const auto start = std::chrono::steady_clock::now();
        work();
        fastest = std::min<decltype(fastest)>(fastest, std::chrono::steady_clock::now() - start);
    }
    return fastest.count();
}

} // namespace

int main()
{
    const QTemporaryDir folder;
    const std::filesystem::path root = folder.path().toStdString();
    if (!folder.isValid() || !writeWorkspace(root)) {
        std::cerr << "cannot write the workspace\n";
        return 2;
    }
    Progress progress;
    const Report report = *check({.root = root, .keepCards = true}, progress);
    const double plain = fastestMilliseconds([&] { return check({.root = root}, progress)->jobs.size(); });
    const auto print = [&](std::string_view name, double milliseconds) {
        std::cout << std::fixed << std::setprecision(2) << std::setw(8) << milliseconds << " ms  "
                  << milliseconds / plain << " of a check  " << name << "\n";
    };
    const auto review = [&](std::string_view name, const PolicyTexts& texts) {
        const std::size_t flips = reviewChange(report, texts, progress)->impact.flips.size();
        print(concat(name, ", ", counted(flips, "flip")),
              fastestMilliseconds([&] { return reviewChange(report, texts, progress)->impact.widens(); }));
    };
    print(concat("check of ", cardCount, " cards, ", teamCount * hostsPerTeam, " entries in ", teamCount, " teams"),
          plain);
    review("review of a team's edit", {{"cards/team2/jobgate.yaml", teamPolicy(2) + "  - '*.team2.example'\n"}});
    review("review of the organisation's edit", {{"jobgate.yaml", concat(organisation, "sensitive_files: [1*.py]\n")}});
    print("use counts and lint", fastestMilliseconds([&] {
              return PolicyLint(*report.policies, EntryUsage(jobListOf(report.jobs))).findings().size();
          }));
}
