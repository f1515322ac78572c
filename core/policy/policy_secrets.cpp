#include "policy/policy_secrets.h"

#include "base/names.h"
#include "base/paths.h"
#include "base/well_known.h"
#include "document/document.h"
#include "policy/runner_reader.h"

#include <map>
#include <set>

namespace jobgate {

namespace {

/// The lines of a YAML policy that set one key, which may parse though the rest does not. Empty if there are none.
std::string linesOfKey(std::string_view text, std::string_view key)
{
    std::string lines;
    for (const std::string_view line : split(text, "\r\n")) {
        const bool startsKey = !containsAnyOf(line.substr(0, 1), " \t-#]");
        if (startsKey && !lines.empty())
            break;
        if (!lines.empty() || (startsKey && sameName(line.substr(0, line.find(':')), key)))
            lines.append(line).append("\n");
    }
    return lines;
}

/// Calls `visit` with each entry under a key, as far as they can be made out.
template <typename Visit>
void forEachEntryIn(const SourcePtr& policy, std::string_view key, const Visit& visit)
{
    if (!contains(asciiLowerCase(policy->text()), key.substr(key.rfind('_') + 1)))
        return;
    auto document = Document::parse(std::make_shared<Source>("", linesOfKey(policy->text(), key)));
    if (!document || !document->root().isMap())
        document = Document::parse(policy);
    for (const Member& member : document ? document->root().members() : std::span<const Member>()) {
        if (sameName(member.key.text(), key))
            std::ranges::for_each(member.value.items(), visit);
    }
}

} // namespace

Scanner scannerOfPolicyTexts(const std::vector<SourcePtr>& policies)
{
    std::vector<std::string> patterns;
    std::vector<std::string> keys;
    for (const SourcePtr& policy : policies) {
        forEachEntryIn(policy, "secret_patterns", [&](const Node& item) {
            const Member* named = item.find("value");
            patterns.emplace_back(trimmed((named ? named->value : item).text()));
        });
        forEachEntryIn(policy, "runners",
                       [&](const Node& item) { std::ranges::move(possibleKeysIn(item), std::back_inserter(keys)); });
    }
    std::erase(keys, "");
    auto scanner = Scanner::withPatterns(patterns);
    if (!scanner) {
        std::erase_if(patterns,
                      [](const std::string& pattern) { return Scanner::faultInPattern(pattern).has_value(); });
        scanner = Scanner::withPatterns(patterns);
    }
    const Scanner& found = scanner ? *scanner : Scanner::builtIn();
    return keys.empty() ? found : found.knowing(std::move(keys));
}

std::string copyNamedIn(const SourcePtr& policy)
{
    std::string path;
    forEachEntryIn(policy, "extends", [&](const Node& item) {
        const Member* named = item.find("value");
        path = normalPath(trimmed((named ? named->value : item).text()));
    });
    return isBelowRoot(path) && !isAnchored(path) ? path : "";
}

Scanner scannerAround(const std::set<std::filesystem::path>& folders)
{
    std::set<std::string> seen;
    std::vector<SourcePtr> policies;
    const auto take = [&](std::string_view folder, std::string_view name) {
        auto source = decodeSource("", readFile(childPath(folder, name), maxDocumentBytes));
        return source ? std::optional(*policies.insert(policies.begin(), std::move(*source))) : std::nullopt;
    };
    for (const std::filesystem::path& folder : folders) {
        std::error_code error;
        const std::string inside = std::filesystem::weakly_canonical(absolute(folder, error), error) / "*";
        for (const std::string_view above : foldersAbove(inside)) {
            if (!seen.emplace(above).second)
                continue;
            for (const std::string_view name : policyFileNames) {
                const auto source = take(above, name);
                if (const std::string copy = source ? copyNamedIn(*source) : ""; !copy.empty())
                    take(above, copy);
            }
        }
    }
    return scannerOfPolicyTexts(policies);
}

std::vector<LayerPtr> companiesNamedIn(const Findings& faults, const OpenSource& open)
{
    std::vector<LayerPtr> companies;
    std::set<SourcePtr> seen;
    for (const Finding& fault : faults) {
        const std::string named =
            fault.place && seen.insert(fault.place.source).second ? copyNamedIn(fault.place.source) : "";
        if (named.empty())
            continue;
        if (auto copy = open(childPath(parentPath(fault.place.path()), named)))
            companies.push_back(std::make_shared<Layer>(Layer{Layer::Level::Company, {}, std::move(*copy)}));
    }
    return companies;
}

Failure policyFailure(std::string message, Findings findings, const std::vector<LayerPtr>& others)
{
    std::vector<SourcePtr> policies = sourcesOf(others);
    std::set<SourcePtr> faulty;
    for (const Finding& finding : findings) {
        if (finding.place && faulty.insert(finding.place.source).second)
            policies.push_back(finding.place.source);
    }
    Scanner scanner = scannerOfPolicyTexts(policies);
    std::map<SourcePtr, SourcePtr> renamed;
    for (const SourcePtr& source : faulty) {
        scanner = scanner.knowing(secretsIn(source->text(), scanner));
        if (std::string path = maskedName(source->path(), scanner); path != source->path())
            renamed.emplace(source, std::make_shared<Source>(std::move(path), source->text()));
    }
    for (Finding& finding : findings) {
        finding.message = masked(finding.message, scanner);
        if (const auto other = renamed.find(finding.place.source); other != renamed.end())
            finding.place.source = other->second;
    }
    return {maskedName(std::move(message), scanner), std::move(findings), std::make_shared<Secrets>(Secrets{scanner})};
}

} // namespace jobgate
