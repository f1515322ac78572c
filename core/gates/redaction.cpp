#include "gates/redaction.h"

#include "base/text.h"
#include "policy/policy.h"
#include "scan/mask.h"

namespace jobgate {
namespace {

class Redactor {
public:
    explicit Redactor(const std::vector<Place>& secrets)
    {
        for (const Place& place : secrets) {
            std::string_view text = place.span.in(place.source->text());
            if (text.size() > 2 && containsAnyOf(text.substr(0, 1), "\"'") && text.back() == text.front())
                text = text.substr(1, text.size() - 2);
            m_secrets.push_back(text);
        }
        std::ranges::sort(m_secrets);
    }

    void redact(std::string& text) const
    {
        std::vector<Span> spans;
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (const std::size_t length = secretAt(std::string_view(text).substr(at)); length > 0) {
                spans.push_back(Span::of(at, at + length));
                at += length - 1;
            }
        }
        if (!spans.empty())
            text = masked(text, spans);
    }

private:
    /// How much of `text` is a secret, or the start of one that `quote` has cut off.
    std::size_t secretAt(std::string_view text) const
    {
        // Anything shorter would mask ordinary words and numbers.
        constexpr std::size_t shortest = 6;
        const auto after = std::ranges::upper_bound(m_secrets, text);
        std::size_t longest = 0;
        for (auto secret = after == m_secrets.begin() ? after : after - 1; secret != m_secrets.end() && secret <= after;
             ++secret) {
            const std::size_t shared = std::ranges::mismatch(*secret, text).in1 - secret->begin();
            if (shared >= shortest && (shared == secret->size() || text.substr(shared).starts_with("…")))
                longest = std::max(longest, shared);
        }
        return longest;
    }

    std::vector<std::string_view> m_secrets;
};

} // namespace

void redact(Verdict& verdict)
{
    if (verdict.secrets.empty())
        return;
    const Redactor redactor(verdict.secrets);
    for (std::string* text : {&verdict.id, &verdict.team, &verdict.goal, &verdict.dataClass, &verdict.reason})
        redactor.redact(*text);
    for (Finding& finding : verdict.findings) {
        redactor.redact(finding.message);
        redactor.redact(finding.value);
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

} // namespace jobgate
