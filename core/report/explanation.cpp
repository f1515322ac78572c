#include "report/explanation.h"

#include "base/text.h"
#include "policy/shown.h"
#include "report/finding_text.h"
#include "report/markup/widths.h"

namespace jobgate {
namespace {

using TableRows = std::vector<std::vector<std::string>>;

void appendTable(std::string& out, std::string_view heading, const TableRows& rows, Style style)
{
    constexpr std::size_t widestColumn = 48;
    if (rows.empty())
        return;
    std::vector<std::size_t> widths(rows.front().size());
    for (const auto& row : rows) {
        for (std::size_t i = 0; i + 1 < row.size(); ++i)
            widths[i] = std::clamp(columnsOf(row[i]), widths[i], widestColumn);
    }
    out += concat(out.empty() ? "" : "\n", style(Tone::Strong, heading), "\n");
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i)
            out += "  " + padded(row[i], widths[i]);
        out += '\n';
    }
}

TableRows routeRows(const Verdict& job)
{
    TableRows rows;
    for (std::size_t i = 0; job.tableRow && i <= *job.tableRow; ++i)
        rows.push_back({concat("Row ", i + 1), std::string(decisionTable.at(i).condition),
                        std::string(i < *job.tableRow ? "no match" : nameOf(decisionTable.at(i).venue))});
    if (job.tableRow && job.venue != decisionTable.at(*job.tableRow).venue)
        rows.push_back({"Then",
                        job.status == Status::Local ? "The card keeps the job local" : "A finding overrules the table",
                        std::string(nameOf(*job.venue))});
    return rows;
}

void appendFiles(std::string& out, const Verdict& job, Style style)
{
    constexpr std::size_t mostMatchedShown = 25;
    for (const FileGroup& group : job.files.groups(mostMatchedShown)) {
        TableRows rows;
        for (const ListedFile* file : group.shown)
            rows.push_back({printable(file->path), file->state == FileState::Missing ? "" : counted(file->size, "byte"),
                            std::string(labelOf(file->state))});
        appendTable(out, concat(group.title, ": ", job.noteOn(group)), rows, style);
        if (group.count > rows.size())
            out += concat("  ",
                          style(Tone::Dim, concat("and ", group.count - rows.size(),
                                                  " more; `jobgate check --format json` lists them all")),
                          "\n");
    }
}

std::vector<std::string> gateRow(Gate gate, GateResult result)
{
    return {std::string(labelOf(gate)),
            concat(labelOf(result.state), result.errors > 0 ? ": " + counted(result.errors, "error") : "")};
}

} // namespace

std::string explainJob(const Verdict& job, Style style)
{
    std::string out = concat(style(toneOf(job.status), nameOf(job.status)), " ", style(Tone::Strong, printable(job.id)),
                             " ", style(Tone::Dim, concat("(", printable(job.path), ")")), "\n");
    if (!job.goal.empty())
        out += concat("  Goal:  ", printable(joined(split(job.maskedGoal(), "\r\n"), " ")), "\n");
    if (job.venue)
        out += concat("  Venue: ", labelOf(*job.venue), " (", nameOf(*job.venue), ")\n");
    if (!job.reason.empty())
        out += concat("  Why:   ", job.reason, "\n");
    appendTable(out, "Path through the decision table", routeRows(job), style);
    appendTable(
        out, "Gates",
        {gateRow(Gate::Route, job.route), gateRow(Gate::Preflight, job.preflight), gateRow(Gate::Plan, job.plan)},
        style);

    appendFiles(out, job, style);

    TableRows values;
    for (const RuntimeValue& value : job.runtime)
        values.push_back({printable(value.label), printable(value.value),
                          value.source.empty() ? "no source" : printable(value.source)});
    appendTable(out, "Runtime values", values, style);

    TableRows runners;
    for (const std::string& name : job.runners)
        runners.push_back({printable(maskedName(name, job.policy->scanner())),
                           plainSummaryOf(*runnerNamed(*job.policy, name), *job.policy)});
    appendTable(out, "Runners that may take it", runners, style);

    if (!job.findings.empty())
        out += concat("\n", style(Tone::Strong, "Findings"), "\n");
    appendFindings(out, job, style);
    return out;
}

std::string explainRule(RuleId rule, Style style)
{
    std::string out = concat(style(Tone::Strong, concat(rule->name, ": ", rule->title)), "\n", labelOf(rule->gate),
                             ". ", consequenceOf(*rule), "\n\n", rule->why, "\n\n", style(Tone::Accent, "What to do:"),
                             " ", rule->help, "\n");
    if (!rule->policyKey.empty())
        out += concat(style(Tone::Accent, "Policy key:"), " ", rule->policyKey, "\n");
    return out;
}

std::string listRules(Style style)
{
    std::string out;
    for (const Gate gate : allGates) {
        TableRows rows;
        for (const Rule& rule : rules) {
            if (rule.gate == gate)
                rows.push_back({padded(rule.name, 26), std::string(rule.title)});
        }
        appendTable(out, labelOf(gate), rows, style);
    }
    return out;
}

} // namespace jobgate
