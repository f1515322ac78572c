#include "changes/policy_lint.h"

#include "base/paths.h"
#include "base/well_known.h"
#include "changes/proposal.h"
#include "policy/coverage.h"
#include "policy/shown.h"
#include "policy/signer_lines.h"
#include "policy/values/file_pattern.h"
#include "scan/fingerprints.h"
#include "scan/masking/mask.h"
#include "workspace/disk_repository.h"
#include "workspace/policies/policy_reader.h"

#include <unordered_set>

namespace jobgate {
namespace {

constexpr std::chrono::days expiryNotice{14};

bool isBroadHost(std::string_view host)
{
    // Anyone can have a name below these.
    constexpr std::string_view sharedDomains =
        "amazonaws.com s3.amazonaws.com cloudfront.net appspot.com googleapis.com run.app web.app azurewebsites.net "
        "blob.core.windows.net github.io githubusercontent.com gitlab.io herokuapp.com netlify.app vercel.app "
        "pages.dev workers.dev fly.dev onrender.com ngrok.io ngrok.app ngrok-free.app trycloudflare.com nip.io";
    if (!host.starts_with("*."))
        return false;
    const std::string_view domain = host.substr(2, host.find(':') - 2);
    const std::vector<std::string_view> labels = split(domain, ".");
    return labels.size() == 1 || isListed(domain, sharedDomains) ||
           (labels.size() == 2 && labels[1].size() == 2 && isListed(labels[0], "ac co com edu gov net org"));
}

bool matchesAnyCard(std::string_view pattern)
{
    return matchesPattern(pattern, "cards/\x01.yaml") && matchesPattern(pattern, "cards/\x01/\x01.yaml");
}

bool isWholeDiskOrHome(std::string_view path)
{
    return isListed(path, "/ .. ~ $HOME ${HOME} /home /Users /root /etc /usr /var /mnt /proc /dev") ||
           (path.size() == 2 && path.ends_with(':'));
}

/// Whether a folder is, or holds, one in which tools keep logins and tokens.
bool holdsLogins(std::string_view entry)
{
    constexpr std::string_view logins =
        "~/.ssh ~/.gnupg ~/.aws ~/.azure ~/.kube ~/.docker ~/.config/gcloud ~/.config/gh ~/.local/share/keyrings "
        "~/.cache/huggingface ~/.cargo/credentials.toml ~/.m2/settings.xml ~/.gradle/gradle.properties "
        "~/.nuget/NuGet ~/.gem/credentials ~/.bundle ~/.composer ~/.claude ~/.codex ~/.gemini";
    return parentPath(entry) == "/home" || std::ranges::any_of(split(logins, " "), [&](std::string_view login) {
               return isWithin(login, entry) || isWithin(entry, login);
           });
}

/// What an over-broad entry covers; empty for any other.
std::string_view excessOf(const PolicyEntry& entry)
{
    const std::string& normal = entry.normal;
    if (entry.key == KeyId("allowed_hosts") && isBroadHost(normal))
        return "covers hosts that anyone may own";
    if (entry.key == KeyId("allowed_paths") || entry.key == KeyId("allowed_sinks")) {
        if (isWholeDiskOrHome(normal))
            return "covers a whole disk, home or system folder";
        return normal == "." && entry.key == KeyId("allowed_sinks") ? "covers the whole workspace" : "";
    }
    if (entry.key == KeyId("toolchains") && (isWholeDiskOrHome(normal) || holdsLogins(normal)))
        return "may show a test logins and tokens";
    if (entry.key == KeyId("readable_paths") && matchesPattern(normal, "\x01/\x01.\x01"))
        return "covers the whole workspace";
    if (entry.key == KeyId("ignore") && matchesAnyCard(normal))
        return "hides every card";
    return entry.rule && entry.file.empty() && matchesAnyCard(entry.cards) ? "is excepted on every card" : "";
}

/// The entry that makes this one needless. Of two that say the same, the inherited or earlier one stays.
const PolicyEntry* standInFor(const PolicyEntry& entry, const Policy& policy)
{
    for (const PolicyEntry* other : entriesCovering(policy, entry)) {
        // Writing out a built-in ban is harmless, and lets findings point at a line with a reason.
        if (other == &entry || (other->isBuiltIn() && !entry.key->grants()) || lastDayOf(*other) < lastDayOf(entry))
            continue;
        if (other->place.source != entry.place.source || other < &entry || lastDayOf(*other) > lastDayOf(entry))
            return other;
        if (const auto back = entriesCovering(policy, *other); std::ranges::find(back, &entry) == back.end())
            return other;
    }
    return nullptr;
}

class Linter {
public:
    Linter(const PolicyTree& policies, const EntryUsage& usage, const std::filesystem::path& root)
        : m_policies(policies), m_usage(usage), m_repository(root)
    {
        forEachEntry([&](const PolicyEntry& entry, const Layer& layer) {
            const PolicyEntry* standIn =
                entry.key->isList() ? standInFor(entry, *policies.policyFor(layer.folder)) : nullptr;
            if (standIn)
                m_standIns.emplace(&entry, standIn);
            if (entry.key->grants() && m_usage.jobsUsing(entry).empty() && outlivesUsedEntry(entry, layer))
                m_leantOn.insert(&entry);
        });
        // Once a needless entry is removed, its jobs lean on the one that stood in for it.
        for (const auto& [entry, first] : m_standIns) {
            const PolicyEntry* standIn = m_usage.jobsUsing(*entry).empty() ? nullptr : first;
            while (standIn && m_leantOn.insert(standIn).second)
                standIn = standInOf(*standIn);
        }
    }

    template <typename Visit>
    void forEachEntry(const Visit& visit) const
    {
        for (const LayerPtr& layer : m_policies.files()) {
            std::vector<const Setting*> settings;
            for (const auto& setting : layer->settings) {
                if (setting)
                    settings.push_back(setting.get());
            }
            std::ranges::sort(settings, {}, [](const Setting* setting) { return setting->key.span; });
            for (const Setting* setting : settings) {
                for (const PolicyEntry& entry : setting->entries)
                    visit(entry, *layer);
            }
        }
    }

    Findings lint(const PolicyEntry& entry, const Layer& layer) const
    {
        const Policy& policy = *m_policies.policyFor(layer.folder);
        Findings findings;
        if (auto idle = entry.key->isNumber() ? idleBudget(entry, layer) : idleEntry(entry, policy))
            findings.push_back(std::move(*idle));
        else if (lastDayOf(entry) - expiryNotice <= policy.asOf())
            findings.push_back({"expiring-entry", entry.place, "expires after " + isoDate(lastDayOf(entry))});
        if (const std::string_view excess = excessOf(entry); !excess.empty() && entry.holdsOn(policy.asOf()))
            findings.insert(findings.begin(), {"broad-entry", entry.place, std::string(excess)});
        if (entry.expires && !entry.key->grants())
            findings.push_back({"futile-expiry", entry.place,
                                concat("has an expiry, but entries of ", quote(entry.key->name), " never expire")});
        for (Finding& finding : findings) {
            finding.value = maskedValue(entry, policy);
            finding.message = concat(quotedValue(entry, policy), " ", finding.message);
        }
        return findings;
    }

    /// What has an exception's fingerprint in the file that it names, or null.
    const Detection* detectionFor(const PolicyEntry& exception, const Policy& policy) const
    {
        const FileFacts& file = m_repository.facts(exception.file);
        if (file.outsideRoot || file.kind != FileFacts::Kind::File)
            return nullptr;
        const auto foundBy = [&](const Policy& one) {
            const auto& detections = readPartOf(m_repository.scan(file, one)).detections;
            const auto found = std::ranges::find(detections, exception.normal, &Detection::fingerprint);
            return found == detections.end() ? nullptr : &*found;
        };
        const Detection* found = foundBy(policy);
        // It may take a team's own patterns to find it.
        for (const Verdict* job : m_usage.jobsUsing(exception))
            found = found ? found : foundBy(*m_policies.policyFor(job->path));
        return found;
    }

private:
    /// Jobs count for an inherited entry while it holds, but will need this one afterwards.
    bool outlivesUsedEntry(const PolicyEntry& entry, const Layer& layer) const
    {
        return std::ranges::any_of(
            entriesCovering(*m_policies.policyFor(layer.folder), entry), [&](const PolicyEntry* other) {
                return lastDayOf(*other) < lastDayOf(entry) && !m_usage.jobsUsing(*other).empty();
            });
    }

    const PolicyEntry* standInOf(const PolicyEntry& entry) const
    {
        const auto found = m_standIns.find(&entry);
        return found == m_standIns.end() ? nullptr : found->second;
    }

    std::optional<Finding> idleBudget(const PolicyEntry& entry, const Layer& layer) const
    {
        if (layer.level != Layer::Level::Team && !layer.company)
            return std::nullopt;
        const Policy& inherited = *m_policies.policyFor(layer.company ? companyFolder : parentPath(layer.folder));
        const std::optional<int> limit = inherited.budget(entry.key);
        if (limit != m_policies.policyFor(layer.folder)->budget(entry.key))
            return std::nullopt;
        const PolicyEntry* above = inherited.budgetEntry(entry.key);
        return Finding{.rule = "futile-budget",
                       .place = entry.place,
                       .message = concat("is not ", entry.key->kind == KeyKind::Budget ? "below" : "above", " the ",
                                         *limit, " that ", quote(entry.key->name), " inherits"),
                       .policy = above ? above->place : Place()};
    }

    /// Reviewers know an exception by its file, so that must show what it waives.
    std::optional<Finding> mismatchWithFile(const PolicyEntry& exception, const Policy& policy) const
    {
        const Detection* found = detectionFor(exception, policy);
        const FileFacts::Kind kind = m_repository.facts(exception.file).kind;
        const auto jobs = m_usage.jobsUsing(exception);
        // A name that holds a secret is written with a wildcard, and cannot be looked up.
        if ((found && found->rule == exception.rule) || kind == FileFacts::Kind::Absent ||
            (contains(exception.file, "*") && !jobs.empty()))
            return std::nullopt;
        const std::string file = safeQuote(exception.file, policy.scanner());
        Finding finding{"unused-exception", exception.place,
                        kind == FileFacts::Kind::Missing ? concat("names ", file, ", which does not exist")
                                                         : "is no longer in " + file};
        if (found) {
            finding.message = concat("is excepted from ", quote((*exception.rule)->name), ", but its finding in ", file,
                                     " is ", quote(found->rule->name));
            finding.advice = "Correct its `rule`, or remove the exception.";
        } else if (!jobs.empty()) {
            finding.message += concat(", but is still waived in another file for ", counted(jobs.size(), "job"));
            finding.advice = "Review the value where it stands now, and put that file under `file`. "
                             "`jobgate scan . --format json` has its places.";
        } else {
            finding.advice = "Remove the exception, or correct its `file` or `value`.";
        }
        return finding;
    }

    /// Why the entry could be removed without changing a verdict. The message lacks its subject.
    std::optional<Finding> idleEntry(const PolicyEntry& entry, const Policy& policy) const
    {
        const auto because = [&](RuleId rule, std::string message, const PolicyEntry* other = nullptr) {
            return Finding{rule, entry.place, std::move(message), {}, {}, other ? other->place : Place()};
        };
        if (entry.rule && !(*entry.rule)->isWaivable())
            return because("futile-exception",
                           concat("is excepted from ", quote((*entry.rule)->name), ", which cannot be waived"));
        if (entry.rule && lacksFingerprint(*entry.rule, entry.value))
            return Finding{"futile-exception",
                           entry.place,
                           "is no fingerprint, so it waives nothing",
                           {},
                           "Put in its place the fingerprint that `jobgate scan` or `jobgate check` prints. If this is "
                           "a real secret, remove the exception and rotate it."};
        if (entry.rule && (*entry.rule)->gate == Gate::Route && entry.normal == "restricted")
            return because("futile-exception", "is excepted, but nothing waives restricted data");
        if (!entry.holdsOn(policy.asOf()))
            return because("expired-entry", "expired after " + isoDate(*entry.expires));
        if (const PolicyEntry* ban = banOver(entry, policy))
            return because("shadowed-entry", concat("allows nothing, as ", quotedValue(*ban, policy), " is forbidden"),
                           ban);
        if (const PolicyEntry* other = standInOf(entry)) {
            const bool same = other->normal == entry.normal && other->cards == entry.cards;
            if (same && other->place.source == entry.place.source)
                return because("duplicate-entry", "is listed twice", other);
            return because("shadowed-entry",
                           same ? "is inherited already" : "is covered by " + quotedValue(*other, policy), other);
        }
        if (auto mismatch = entry.file.empty() ? std::nullopt : mismatchWithFile(entry, policy))
            return mismatch;
        // It is there for whichever card comes to list its file.
        if (entry.coversEveryCard())
            return std::nullopt;
        // Without jobs, nothing can be said about use.
        if (!entry.key->grants() || !isUseCounted(entry.key) || m_usage.jobCount() == 0 ||
            !m_usage.jobsUsing(entry).empty() || m_leantOn.contains(&entry))
            return std::nullopt;
        if (entry.rule)
            return because("unused-exception",
                           concat("is excepted from ", quote((*entry.rule)->name), ", which waives nothing"));
        Finding unused = because("unused-entry", concat("under ", quote(entry.key->name), " is used by no job"));
        if (starterAllows(entry.key, entry.value))
            unused.advice = "The starter policy has this for jobs to come. Keep it, unless none will need it.";
        return unused;
    }

    const PolicyTree& m_policies;
    const EntryUsage& m_usage;
    DiskRepository m_repository;
    std::unordered_map<const PolicyEntry*, const PolicyEntry*> m_standIns;
    std::unordered_set<const PolicyEntry*> m_leantOn;
};

} // namespace

PolicyLint::PolicyLint(const PolicyTree& policies, const EntryUsage& usage, const std::filesystem::path& root)
{
    const Linter linter(policies, usage, root);
    linter.forEachEntry([&](const PolicyEntry& entry, const Layer& layer) {
        if (const Detection* found =
                entry.file.empty() ? nullptr : linter.detectionFor(entry, *policies.policyFor(layer.folder)))
            m_labels.emplace(&entry, found->label);
        if (Findings findings = linter.lint(entry, layer); !findings.empty()) {
            m_order.push_back(&entry);
            m_findings.emplace(&entry, std::move(findings));
        }
    });
}

void PolicyLint::callNothingUnusedIn(std::string_view folder)
{
    for (auto& [entry, findings] : m_findings) {
        std::erase_if(findings, [&](const Finding& finding) {
            return parentPath(finding.place.path()) == folder &&
                   (finding.rule == "unused-entry" || finding.rule == "unused-exception");
        });
    }
}

Findings PolicyLint::findings() const
{
    Findings all;
    for (const PolicyEntry* entry : m_order)
        std::ranges::copy(m_findings.at(entry), std::back_inserter(all));
    return all;
}

std::span<const Finding> PolicyLint::findingsFor(const PolicyEntry& entry) const
{
    const auto found = m_findings.find(&entry);
    return found == m_findings.end() ? std::span<const Finding>() : found->second;
}

std::string_view PolicyLint::labelFor(const PolicyEntry& exception) const
{
    const auto found = m_labels.find(&exception);
    return found == m_labels.end() ? std::string_view() : found->second;
}

Findings lintAllowedSigners(const Report& report, const std::string& ref)
{
    const std::vector<const Setting*>& named = report.policies->policyFor(".")->settings("allowed_signers");
    if (named.empty())
        return {};
    const Scope scope{report.root};
    const auto revision = openRef(scope, ref);
    const auto signers =
        revision ? PolicyReader{scope, today(), *revision}.allowedSigners(*report.policies) : revision.error();
    if (signers)
        return lintSigners(*signers);
    return {{"bad-signer-line",
             named.front()->entries.front().place,
             "The allowed signers' file cannot be read",
             {},
             "Check its path, which is from the root. No packet can be verified without it."}};
}

std::string markFor(const Finding& finding, const PolicyEntry& entry, Date asOf)
{
    if (finding.rule == RuleId("expiring-entry"))
        return *entry.expires == asOf ? "Last day" : counted((*entry.expires - asOf).count(), "day") + " left";
    if (finding.rule == RuleId("unused-exception") && !entry.file.empty())
        return "Stale";
    struct Mark {
        RuleId rule;
        std::string_view text;
    };
    for (const auto& [rule, mark] : {Mark{"unused-entry", "Unused"},
                                     {"unused-exception", "Unused"},
                                     {"duplicate-entry", "Duplicate"},
                                     {"shadowed-entry", "Covered"},
                                     {"expired-entry", "Expired"},
                                     {"broad-entry", "Too broad"},
                                     {"futile-expiry", "Never expires"}}) {
        if (finding.rule == rule)
            return std::string(mark);
    }
    return "No effect";
}

} // namespace jobgate
