#include "gates/redaction.h"

#include "base/text.h"
#include "card/record.h"
#include "policy/policy.h"
#include "scan/mask.h"
#include "scan/reading.h"

#include <set>

namespace jobgate {
namespace {

/// In a line that does not parse, nothing tells a value from a secret, so only its punctuation and our own keys stay.
void maskBrokenLine(const Place& fault, std::vector<Place>& secrets)
{
    constexpr std::size_t reach = 512;
    const std::string_view text = fault.source->text();
    const std::size_t at = std::min<std::size_t>(fault.span.begin, text.size());
    for (const std::string_view word :
         split(between(text, lineStart(text, at, reach), lineEnd(text, at, reach)), " \t\"'`:,{}[]")) {
        const auto offset = static_cast<std::size_t>(word.data() - text.data());
        if (word.size() > 3 && !fieldNamed(word))
            secrets.push_back({fault.source, Span::of(offset, offset + word.size())});
    }
}

class Redactor {
public:
    Redactor(const std::vector<Place>& secrets, const Scanner& scanner) : m_scanner(scanner)
    {
        for (const Place& place : secrets) {
            std::string_view text = place.span.in(place.source->text());
            if (text.size() > 2 && containsAnyOf(text.substr(0, 1), "\"'") && text.back() == text.front())
                text = text.substr(1, text.size() - 2);
            // A longer one is a whole script or key, and comparing it at every offset would take quadratic time.
            constexpr std::size_t longest = 512;
            m_secrets.push_back(asciiLowerCase(text.substr(0, longest)));
        }
        std::ranges::sort(m_secrets);
    }

    /// Wherever `text` repeats a secret, in any case: hosts are shown in lower case, and a secret may be part of one.
    std::vector<Span> repeatsIn(std::string_view text) const
    {
        const std::string lower = asciiLowerCase(text);
        std::vector<Span> spans;
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (const std::size_t length = secretAt(std::string_view(lower).substr(at)); length > 0) {
                spans.push_back(Span::of(at, at + length));
                at += length - 1;
            }
        }
        return spans;
    }

    void redact(std::string& text) const
    {
        // The scanner knows a secret that the file spells otherwise, with escapes or over several lines.
        std::vector<Span> spans = spansToMask(text, m_scanner);
        std::ranges::copy(repeatsIn(text), std::back_inserter(spans));
        if (!spans.empty())
            text = masked(text, spans);
    }

private:
    /// How much of `text` is a secret, or the start of one that `quote` has cut off.
    std::size_t secretAt(std::string_view text) const
    {
        // Anything shorter would mask ordinary words and numbers.
        constexpr std::size_t shortest = 6;
        const auto after = std::ranges::upper_bound(m_secrets, text, std::less<>());
        std::size_t longest = 0;
        for (auto secret = after == m_secrets.begin() ? after : after - 1; secret != m_secrets.end() && secret <= after;
             ++secret) {
            const std::size_t shared = std::ranges::mismatch(*secret, text).in1 - secret->begin();
            if (shared >= shortest && (shared == secret->size() || text.substr(shared).starts_with("…")))
                longest = std::max(longest, shared);
        }
        return longest;
    }

    const Scanner& m_scanner;
    std::vector<std::string> m_secrets;
};

void redactStrings(Verdict& verdict)
{
    const Redactor redactor(verdict.secrets, verdict.policy->scanner());
    for (std::string* text :
         {&verdict.id, &verdict.team, &verdict.goal, &verdict.dataClass, &verdict.reason, &verdict.planPath})
        redactor.redact(*text);
    for (Finding& finding : verdict.findings) {
        redactor.redact(finding.message);
        redactor.redact(finding.value);
    }
    for (const SourcePtr& source :
         std::set{verdict.source, verdict.secrets.front().source, verdict.secrets.back().source}) {
        for (const Span span : redactor.repeatsIn(source->text()))
            verdict.secrets.push_back({source, span});
    }
    for (ListedFile& file : verdict.files)
        redactor.redact(file.path);
    for (RuntimeValue& value : verdict.runtime) {
        // An unknown key's value is shown whole, so even a short secret in it has to go.
        value.value = verdict.policy->match("forbidden_keys", value.label) && value.label != "Secret"
                          ? masked(value.value, {{Span::of(0, value.value.size())}})
                          : masked(value.value);
        for (std::string* text : {&value.label, &value.value, &value.source})
            redactor.redact(*text);
    }
}

} // namespace

void redact(Verdict& verdict)
{
    if (!verdict.secrets.empty())
        redactStrings(verdict);
    for (const Finding& finding : verdict.findings) {
        if (finding.rule == RuleId("syntax-error") || finding.rule == RuleId("not-a-mapping"))
            maskBrokenLine(finding.place, verdict.secrets);
    }
}

} // namespace jobgate
