#include "robustness/random_jobs.h"

#include "base/text.h"
#include "support/guard/guarded_workspace.h"
#include "support/samples.h"

#include <QStringEncoder>

#include <stdexcept>

namespace jobgate::test {
namespace {

/// Mostly a value that passes, so that a good share of whole cards do.
std::string mostly(Dice& dice, std::string_view good, std::string_view bad)
{
    return dice.pick(dice.oneIn(16) ? bad : good);
}

RandomJob randomRoute(Dice& dice)
{
    RandomJob keys{{"data_class", {mostly(dice, "synthetic|public_repo|internal_code", "restricted|secret")}},
                   {"side_effect", {mostly(dice, "none|local_write", "sandbox_write|external_effect")}},
                   {"owned_sandbox", {mostly(dice, "false|true|staging", "TBD")}},
                   {"files", {}, true}};
    for (std::size_t i = dice.below(3); i > 0; --i)
        keys.back().values.push_back(randomFile(dice));
    return keys;
}

RandomJob randomHost(Dice& dice)
{
    return {{"host_class", {mostly(dice, "free_inference", "on_premises")}},
            {"allowed_tools", {"read_file", mostly(dice, "list_dir|write_file", "git_push|shell")}, true},
            {"data_classes", {mostly(dice, "public_docs|synthetic", "customer_pii")}, true},
            {"output_sink", {mostly(dice, "local_drafts/|local_drafts/notes", "prod_db")}},
            {"sla", {mostly(dice, "none|best_effort", "p1")}},
            {"human_merge", {mostly(dice, "required", "optional")}},
            {"max_wall_clock_s", {mostly(dice, "60|180", "0|-1")}},
            {"max_tool_calls", {dice.pick("3|12")}},
            {"assumption_policy", {"refuse_if_unspecified"}}};
}

RandomJob randomPlan(Dice& dice)
{
    return {{"job_class", {mostly(dice, "docs-lint|unit-tests", "incident-triage")}},
            {"working_directory", {mostly(dice, ".|./tmp/ci", "/srv/app")}},
            {"timezone", {mostly(dice, "UTC", "Europe/Paris")}},
            {"retries", {mostly(dice, "0|2", "30")}},
            {"egress_hosts", {mostly(dice, "pkg.corp.example", "other.example")}, true},
            {"env", {mostly(dice, "MODE=fast|CI=1", "API_KEY=abc")}, true},
            {"argv", {mostly(dice, "make|pytest", "kubectl"), "docs"}, true}};
}

RandomJob randomJob(Dice& dice)
{
    RandomJob job{{"goal", {"Tidy the café’s menu"}}};
    const std::size_t sections = 1 + dice.below(3);
    if (sections != 2)
        std::ranges::move(randomRoute(dice), std::back_inserter(job));
    if (sections != 1)
        std::ranges::move(randomHost(dice), std::back_inserter(job));
    if (dice.oneIn(2))
        job.push_back({.name = "plan", .members = randomPlan(dice)});
    if (dice.oneIn(6))
        job.push_back({"keep_local", {dice.pick("true|false")}});
    return job;
}

class JobWriter {
public:
    explicit JobWriter(Dice* dice) : m_dice(dice), m_isJson(chance(2)) {}

    std::string_view extension() const { return m_isJson ? ".json" : ".yaml"; }

    std::string bytesOf(const RandomJob& job)
    {
        std::string text = mapping(job, "") + "\n";
        if (!m_dice)
            return text;
        const QString lines = QString::fromStdString(text).replace("\n", m_dice->pick("\n|\r\n|\r").c_str());
        if (chance(2))
            return lines.toStdString();
        QStringEncoder encode(m_dice->pick("UTF-8|UTF-16LE|UTF-16BE").c_str(), QStringConverter::Flag::WriteBom);
        return QByteArray(encode(lines)).toStdString();
    }

private:
    bool chance(std::size_t count) { return m_dice && m_dice->oneIn(count); }

    std::string respelt(const std::string& name)
    {
        if (!chance(2))
            return name;
        const QString text = QString::fromStdString(name).replace("_", m_dice->pick("_|-| ").c_str());
        return (chance(2) ? text.toUpper() : text).toStdString();
    }

    std::string scalar(const std::string& text)
    {
        if (m_isJson)
            return isNumber(text) && chance(2) ? text : concat("\"", text, "\"");
        const std::string mark = chance(3) ? m_dice->pick("'|\"") : "";
        return concat(mark, text, mark);
    }

    std::string valueOf(const RandomKey& key, const std::string& indent)
    {
        if (!key.members.empty())
            return (m_isJson ? " " : "\n") + mapping(key.members, indent + "  ");
        const bool isName = isListed(key.name, "data_class side_effect host_class allowed_tools data_classes sla "
                                               "human_merge assumption_policy keep_local");
        std::vector<std::string> items(key.values.size());
        std::ranges::transform(key.values, items.begin(),
                               [&](const std::string& value) { return scalar(isName ? respelt(value) : value); });
        if (!key.isList || (items.size() == 1 && chance(2)))
            return " " + items.front();
        if (m_isJson || items.empty() || !chance(2))
            return concat(" [", joined(items, ", "), "]");
        const std::string dash = concat("\n", indent, "- ");
        return dash + joined(items, dash);
    }

    std::string mapping(RandomJob keys, const std::string& indent)
    {
        for (std::size_t i = keys.size(); m_dice && i > 1; --i)
            std::swap(keys[i - 1], keys[m_dice->below(i)]);
        std::vector<std::string> lines;
        for (const RandomKey& key : keys) {
            lines.push_back(concat(indent, scalar(respelt(key.name)), ":"));
            lines.back() += valueOf(key, indent);
        }
        return m_isJson ? concat("{\n", joined(lines, ",\n"), "}") : joined(lines, "\n");
    }

    Dice* m_dice;
    bool m_isJson;
};

} // namespace

std::string randomFile(Dice& dice)
{
    return dice.pick(dice.oneIn(5) ? ".env|src/leak.py|../outside.txt|logo.png|link.txt"
                                   : "fixtures/a.json|src/page.py|src/new.py|.env.example");
}

RandomWorkspace::RandomWorkspace(Dice& dice, std::size_t count) : jobs(count)
{
    write("jobgate.yaml", policyFile);
    write("fixtures/a.json", "[1]\n");
    write("src/page.py", "margin=40\n");
    write("src/leak.py", concat("key = '", GuardedWorkspace::token(), "'\n"));
    write("logo.png", "\x89PNG");
    link("link.txt", ".env");
    std::ranges::generate(jobs, [&] { return randomJob(dice); });
    writeJobs();
}

void RandomWorkspace::writeJobs(Dice* respelling) const
{
    std::filesystem::remove_all(path() / "cards");
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        JobWriter writer(respelling);
        write(concat("cards/", 100 + (i / 40), "/", 10'000 + i, writer.extension()), writer.bytesOf(jobs[i]));
    }
}

Report RandomWorkspace::judged() const
{
    Progress progress;
    auto report = check({.currentFolder = path()}, progress);
    if (!report)
        throw std::runtime_error(report.error().message);
    return std::move(*report);
}

} // namespace jobgate::test
