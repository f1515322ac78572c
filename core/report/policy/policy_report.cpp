#include "report/policy/policy_report.h"

#include "changes/usage.h"
#include "gates/verdict/verdict_json.h"
#include "policy/edit/outline.h"
#include "policy/policy_tree.h"
#include "policy/shown.h"
#include "report/finding_text.h"
#include "report/markup/widths.h"
#include "scan/masking/mask.h"

#include <ostream>
#include <utility>

namespace jobgate {
namespace {

std::string detailsOf(const PolicyEntry& entry, const Policy& policy)
{
    std::vector<std::string> parts;
    if (entry.rule)
        parts.push_back(concat("waives ", (*entry.rule)->name, " on ", safeText(cardsOf(entry), policy.scanner())));
    if (!entry.file.empty())
        parts.push_back("found in " + safeText(entry.file, policy.scanner()));
    if (entry.runner)
        parts.push_back(plainSummaryOf(*entry.runner, policy));
    if (entry.expires && entry.key->grants())
        parts.push_back((entry.holdsOn(policy.asOf()) ? "until " : "expired after ") + isoDate(*entry.expires));
    for (const std::string* text : {&entry.reason, &entry.ticket, &entry.owner}) {
        if (!text->empty())
            parts.push_back(safeText(*text, policy.scanner()));
    }
    return joined(parts, "; ");
}

/// Value, source, jobs and details.
using EntryRow = std::array<std::string, 4>;

void appendRows(std::string& out, const std::vector<EntryRow>& rows, Style style)
{
    constexpr std::size_t widestColumn = 48;
    std::array<std::size_t, 3> widths{};
    for (const EntryRow& row : rows) {
        for (std::size_t i = 0; i < widths.size(); ++i)
            widths.at(i) = std::clamp(columnsOf(row.at(i)), widths.at(i), widestColumn);
    }
    for (const auto& [value, source, jobs, details] : rows) {
        out += concat("    ",
                      trimmed(concat(padded(value, widths[0]), "  ", style(Tone::Dim, padded(source, widths[1])), "  ",
                                     padded(jobs, widths[2]), "  ", details)),
                      "\n");
    }
}

/// The built-in toolchains, and the built-in bans that no job meets, are many, and share a paragraph.
void appendBuiltIn(std::string& out, const std::vector<std::string>& values, Style style)
{
    constexpr std::size_t width = 100;
    std::string line = "built in:";
    for (const std::string& value : values) {
        if (line.size() + value.size() + 6 > width)
            out += concat("    ", style(Tone::Dim, std::exchange(line, " ")), "\n");
        line += concat(" ", value, &value == &values.back() ? "" : ",");
    }
    out += concat("    ", style(Tone::Dim, line), "\n");
}

void appendKey(std::string& out, const Policy& policy, KeyId key, const EntryUsage& usage, Style style)
{
    std::vector<EntryRow> rows;
    std::vector<std::string> builtIn;
    for (const auto& [entry, layer] : entriesInForce(policy, key)) {
        const std::size_t jobs = usage.jobsUsing(*entry).size();
        if (entry->isBuiltIn() && !key->replacesBuiltIn() && jobs == 0)
            builtIn.push_back(entry->value);
        else
            rows.push_back({printable(maskedValue(*entry, policy)), originOf(*entry),
                            isUseCounted(key) ? counted(jobs, "job") : "", detailsOf(*entry, policy)});
    }
    const std::optional<int> budget = key->isNumber() ? policy.budget(key) : std::nullopt;
    if (rows.empty() && builtIn.empty() && !budget && !policy.isSet(key))
        return;
    out += concat(style(Tone::Strong, key->label), " ", style(Tone::Dim, concat("(", key->name, ")")), "\n");
    appendRows(out, rows, style);
    if (!builtIn.empty())
        appendBuiltIn(out, builtIn, style);
    else if (rows.empty())
        out += budget ? concat("    ", *budget, "  ", style(Tone::Dim, "built in"), "\n") : "    none\n";
}

void writeRunner(JsonWriter& json, const Runner& runner, const Scanner& scanner)
{
    const auto writeWord = [&](const std::string& word) { json.value(printable(maskedName(word, scanner))); };
    for (const std::string_view key : {"agent", "api", "endpoint", "model", "key"})
        json.memberIfAny(key, printable(maskedName(runnerDetail(runner, key), scanner)));
    if (!runner.command.empty())
        json.key("command").array(runner.command, writeWord);
    json.key("data_classes").array(runner.dataClasses, writeWord);
    json.member("toolchains", runner.toolchains);
}

void writeEntry(JsonWriter& json, const EntryInForce& item, const Policy& policy, const EntryUsage& usage)
{
    const PolicyEntry& entry = *item.entry;
    const auto writeText = [&](std::string_view name, std::string_view text) {
        if (!text.empty())
            json.member(name, safeText(text, policy.scanner()));
    };
    json.object([&] {
        json.member("value", printable(maskedValue(entry, policy)));
        entry.isBuiltIn() ? json.key("team").null() : json.member("team", item.layer->folder);
        writeJson(json.key("source"), entry.place);
        isUseCounted(entry.key) ? json.member("uses", usage.jobsUsing(entry).size()) : json.key("uses").null();
        json.member("in_force",
                    entry.holdsOn(policy.asOf()) && !(entry.runner && banOnEndpoint(policy, *entry.runner)));
        if (entry.runner)
            writeRunner(json, *entry.runner, policy.scanner());
        writeText("rule", entry.rule ? (*entry.rule)->name : "");
        writeText("card", entry.coversEveryCard() ? "" : cardsOf(entry));
        writeText("file", entry.file);
        writeText("reason", entry.reason);
        writeText("ticket", entry.ticket);
        writeText("owner", entry.owner);
        writeText("expires", entry.expires ? isoDate(*entry.expires) : "");
    });
}

} // namespace

void writePolicyText(std::ostream& out, const PolicyInForce& report, Style style)
{
    const Policy& policy = *report.policies.policyFor(report.folder);
    std::vector<std::string> layers;
    for (const LayerPtr& layer : policy.layers())
        layers.push_back(layer->level == Layer::Level::BuiltIn ? "built in" : printable(layer->source->path()));
    std::string text = concat(style(Tone::Strong, report.folder == "." ? "The organisation's policy"
                                                                       : "The policy for " + printable(report.folder)),
                              ", as of ", isoDate(policy.asOf()), ", over ", counted(report.usage.jobCount(), "job"),
                              "\nLayers: ", joined(layers, ", "), "\n\n");
    for (std::size_t i = 0; i < policyKeys.size(); ++i)
        appendKey(text, policy, KeyId::at(i), report.usage, style);
    const auto below = std::ranges::count_if(report.policies.files(), [&](const LayerPtr& layer) {
        return std::ranges::count(policy.layers(), layer) == 0;
    });
    if (below > 0)
        text += concat("\n", counted(below, "team has a policy of its", "teams have policies of their"),
                       " own; `--team DIR` shows one.\n");
    out << text;
}

void writePolicyJson(std::ostream& out, const PolicyInForce& report)
{
    const Policy& policy = *report.policies.policyFor(report.folder);
    std::string text;
    JsonWriter json(text, 3);
    json.object([&] {
        json.member("version", 1);
        json.member("team", report.folder);
        json.member("as_of", isoDate(policy.asOf()));
        json.member("jobs", report.usage.jobCount());
        json.key("layers").array(policy.layers(), [&](const LayerPtr& layer) { json.value(layer->source->path()); });
        json.key("keys").object([&] {
            for (std::size_t i = 0; i < policyKeys.size(); ++i) {
                const std::vector<EntryInForce> entries = entriesInForce(policy, KeyId::at(i));
                if (!entries.empty() || policy.isSet(KeyId::at(i)))
                    json.key(KeyId::at(i)->name).array(entries, [&](const EntryInForce& entry) {
                        writeEntry(json, entry, policy, report.usage);
                    });
            }
        });
    });
    out << text << "\n";
}

void writeLintText(std::ostream& out, const LintReport& report, Style style)
{
    const PolicyTree& policies = *report.check.policies;
    std::string text;
    for (const Finding& finding : report.findings) {
        const auto layer = std::ranges::find(policies.files(), finding.place.source, &Layer::source);
        const std::string_view folder = layer == policies.files().end() ? "." : std::string_view((*layer)->folder);
        appendFinding(text, finding, {policies.policyFor(folder)->scanner()}, style);
        text += '\n';
    }
    out << text << style(Tone::Strong, lintTally(report)) << "\n";
}

std::string lintTally(const LintReport& report)
{
    return concat(report.findings.empty() ? "No finding" : counted(report.findings.size(), "finding"), " in ",
                  counted(report.check.policies->files().size(), "policy file"), ".");
}

void writeLintJson(std::ostream& out, const LintReport& report)
{
    std::string text;
    JsonWriter json(text, 2);
    json.object([&] {
        json.member("version", 1);
        json.key("findings").array(report.findings, [&](const Finding& finding) { writeJson(json, finding); });
    });
    out << text << "\n";
}

} // namespace jobgate
