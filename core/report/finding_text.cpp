#include "report/finding_text.h"

#include "base/text.h"
#include "base/well_known.h"
#include "report/excerpt.h"
#include "report/markup/widths.h"

namespace jobgate {
namespace {

// Beyond this nobody reads on; the JSON report has them all.
constexpr std::size_t mostFindingsShown = 100;

Tone toneOf(Severity severity)
{
    constexpr std::array tones{Tone::Bad, Tone::Warn, Tone::Accent};
    return tones.at(static_cast<std::size_t>(severity));
}

void appendExcerpt(std::string& out, const Place& place, const Secrets& secrets, Tone tone, Style style)
{
    for (const ExcerptLine& line : excerptOf(place, secrets)) {
        const std::string number = concat(line.number);
        const std::string gutter(std::max<std::size_t>(number.size(), 5) - number.size(), ' ');
        // Parts that are each printable may yet spell a CI runner's command where they meet.
        const std::string code = style.colour ? concat(line.before, style(tone, line.marked), line.after)
                                              : printable(concat(line.before, line.marked, line.after));
        out += concat(style(Tone::Dim, concat(gutter, number, " | ")), code, "\n");
        if (tone == Tone::Strong)
            continue;
        out += concat(style(Tone::Dim, concat(gutter, std::string(number.size(), ' '), " | ")),
                      std::string(columnsOf(line.before), ' '),
                      style(tone, std::string(std::max<std::size_t>(columnsOf(line.marked), 1), '^')), "\n");
    }
}

void appendLabelled(std::string& out, std::string_view label, std::string_view text, Style style)
{
    out += concat("  ", style(Tone::Accent, concat(label, ":")), " ", text, "\n");
}

} // namespace

void appendFinding(std::string& out, const Finding& finding, const Secrets& secrets, Style style,
                   std::string_view repository)
{
    const Tone tone = toneOf(finding.severity);
    const auto among = [&](const std::string& place) { return pathAmong(printable(repository), place); };
    out += concat(style(Tone::Strong, among(finding.place.pathLineAndColumn()) + ":"), " ",
                  style(tone, concat(nameOf(finding.severity), ":")), " ", style(Tone::Strong, finding.message), " ",
                  style(Tone::Dim, concat("[", finding.rule->name, "]")), "\n");
    // A file that is not text has no line worth showing.
    if (finding.rule != RuleId("not-text"))
        appendExcerpt(out, finding.place, secrets, tone, style);
    if (finding.content) {
        appendLabelled(out, "found",
                       concat(among(finding.content.pathLineAndColumn()), ", fingerprint ", finding.value), style);
        appendExcerpt(out, finding.content, secrets, tone, style);
    } else if (finding.rule == RuleId("secret-in-card")) {
        appendLabelled(out, "fingerprint", finding.value, style);
    }
    if (finding.policy && finding.policy.path() == builtInPolicyPath) {
        const std::string_view entry = finding.policy.span.in(finding.policy.source->text());
        const std::string_view key = finding.rule->policyKey;
        appendLabelled(out, "policy", concat("built in, ", key.empty() || key == entry ? "" : concat(key, ": "), entry),
                       style);
    } else if (finding.policy) {
        appendLabelled(out, finding.policy.source == finding.place.source ? "see" : "policy",
                       among(finding.policy.pathAndLine()), style);
        appendExcerpt(out, finding.policy, secrets, Tone::Strong, style);
    }
    appendLabelled(out, "help", finding.help(), style);
}

void appendFindings(std::string& out, const Verdict& job, Style style)
{
    const Secrets secrets = secretsOf(job);
    for (const Finding& finding : std::span(job.findings).first(std::min(job.findings.size(), mostFindingsShown)))
        appendFinding(out, finding, secrets, style, job.repository);
    if (job.findings.size() > mostFindingsShown)
        appendLabelled(
            out, "note",
            concat(counted(job.findings.size() - mostFindingsShown, "more finding"), "; `--format json` has them all."),
            style);
    if (job.isGuesswork())
        appendLabelled(out, "note", job.guessworkNote() + ".", style);
    const auto namesHome = [&](const Finding& finding) {
        return contains(finding.help(), "keep_local") && contains(finding.help(), job.betterHome);
    };
    if (!job.betterHome.empty() && std::ranges::none_of(job.findings, namesHome))
        appendLabelled(out, "suggested", concat("Run it on ", job.betterHome, ", and record that with `keep_local`."),
                       style);
}

std::string messageWithHelp(const Finding& finding)
{
    return concat(finding.message, finding.message.ends_with('?') ? " " : ". ", finding.help());
}

std::string wholeMessage(const Finding& finding)
{
    std::string text = messageWithHelp(finding);
    for (const auto& [label, place] : otherEndsOf(finding))
        text += concat(" ", label, " ", nameOfEnd(*place), ".");
    return text;
}

std::vector<OtherEnd> otherEndsOf(const Finding& finding)
{
    std::vector<OtherEnd> ends;
    if (finding.content)
        ends.push_back({"Found at", &finding.content});
    if (finding.policy)
        ends.push_back({finding.policy.source == finding.place.source ? "See" : "Policy:", &finding.policy});
    return ends;
}

std::string nameOfEnd(const Place& place)
{
    return place.path() == builtInPolicyPath ? "built in" : place.pathAndLine();
}

} // namespace jobgate
