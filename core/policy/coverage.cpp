#include "policy/coverage.h"

#include "base/paths.h"
#include "base/replacing.h"
#include "policy/runner.h"
#include "policy/values/file_pattern.h"

namespace jobgate {
namespace {

/// Tries `narrow` as if it were a path: only a star of `wide` can then match one of its wildcards.
bool patternCovers(std::string_view wide, const std::string& narrow)
{
    if (wide == narrow)
        return true;
    const std::string names = withReplacements(narrow, {{"**/", ""}});
    if (containsAnyOf(narrow, "[\\") || (containsAnyOf(names, "*?") && containsAnyOf(wide, "?[\\")) ||
        narrow.size() - names.size() > 3)
        return false;
    std::string folders;
    for (auto depth = std::ranges::count(wide, '/') + 2; depth >= 0; --depth, folders += "*/") {
        if (!matchesPattern(wide, withReplacements(narrow, {{"**/", folders}})))
            return false;
    }
    return true;
}

/// Built-in patterns spare templates and public keys, so the same pattern in a policy file may ban more.
bool bansTemplates(const std::string& pattern)
{
    static const Policy builtIn{Date()};
    const std::string path = withReplacements(pattern, {{"**/", ""}}) + (pattern.ends_with('/') ? "*" : "");
    return !builtIn.sensitiveEntry(withReplacements(path, {{"*", "example"}})) ||
           !builtIn.sensitiveEntry(withReplacements(path, {{"*", "a.pub"}}));
}

std::vector<std::string> coveringHosts(const PolicyEntry& entry)
{
    const std::string_view host = entry.normal;
    const std::size_t colon = host.ends_with(']') ? host.size() : std::min(host.rfind(':'), host.size());
    const std::string_view port = host.substr(colon);
    const bool portlessCovers = !port.empty() && (entry.key->kind == KeyKind::Ban || isOneOf(port, {":80", ":443"}));
    std::vector<std::string> hosts;
    const auto add = [&](const std::string& name) {
        hosts.push_back(concat(name, port));
        if (portlessCovers)
            hosts.push_back(name);
    };
    add(std::string(host.substr(0, colon)));
    for (std::size_t dot = host.find('.', host.starts_with("*.") ? 2 : 0); dot < colon; dot = host.find('.', dot + 1))
        add(concat("*", host.substr(dot, colon - dot)));
    return hosts;
}

std::vector<std::string> bucketsCoveringPattern(const Policy& policy, KeyId key, std::string_view pattern)
{
    std::vector<std::string> buckets{patternBucket(pattern)};
    policy.forEachFileBucket(key, pattern, [&](std::string_view bucket) { buckets.emplace_back(bucket); });
    return buckets;
}

/// Where the entries that may cover this one are filed.
std::vector<std::string> bucketsCovering(const Policy& policy, const PolicyEntry& entry)
{
    const std::string& normal = entry.normal;
    const EntryType type = entry.key->type;
    std::vector<std::string> buckets{normal};
    if (type == EntryType::Host) {
        buckets = coveringHosts(entry);
    } else if (type == EntryType::FilePattern) {
        buckets = bucketsCoveringPattern(policy, entry.key, normal);
    } else if (type == EntryType::Exception) {
        buckets = bucketsCoveringPattern(policy, entry.key, entry.cards);
        for (std::string& bucket : buckets)
            bucket = exceptionBucket(normal, bucket);
    } else if (type == EntryType::Command) {
        buckets.clear();
        for (const std::string_view word : split(normal, " "))
            buckets.push_back(commandBucket({normal.data(), word.end()}));
    } else if (type == EntryType::Sink && entry.key->kind == KeyKind::Ban) {
        const std::vector<std::string_view> segments = split(normal, "/");
        for (auto first = segments.begin(); first != segments.end(); ++first) {
            for (auto last = first; last != segments.end(); ++last)
                buckets.emplace_back(first->begin(), last->end());
        }
    } else if (type == EntryType::Sink || type == EntryType::Path || type == EntryType::Toolchain) {
        for (std::string_view folder = normal; folder != "." && folder != "/";) {
            folder = parentPath(folder);
            if (staysWithin(normal, folder))
                buckets.emplace_back(folder);
        }
    }
    std::ranges::sort(buckets);
    buckets.erase(std::ranges::unique(buckets).begin(), buckets.end());
    return buckets;
}

/// For an entry from one of those buckets.
bool entryCovers(const PolicyEntry& wide, const PolicyEntry& narrow)
{
    switch (narrow.key->type) {
    case EntryType::FilePattern:
        return patternCovers(wide.normal, narrow.normal) &&
               (!wide.isBuiltIn() || narrow.isBuiltIn() || !bansTemplates(narrow.normal));
    case EntryType::Exception:
        return wide.rule == narrow.rule && patternCovers(wide.cards, narrow.cards);
    case EntryType::Runner:
        return wide.runner->covers(*narrow.runner);
    default:
        return true;
    }
}

} // namespace

std::vector<const PolicyEntry*> entriesCovering(const Policy& policy, const PolicyEntry& entry)
{
    std::vector<const PolicyEntry*> covering;
    const auto collect = [&](const PolicyEntry& other) {
        if (other.holdsOn(policy.asOf()) && entryCovers(other, entry))
            covering.push_back(&other);
        return false;
    };
    Match never;
    for (const std::string& bucket : bucketsCovering(policy, entry))
        policy.search(entry.key, bucket, collect, never);
    return covering;
}

const PolicyEntry* banOver(const PolicyEntry& entry, const Policy& policy)
{
    if (entry.runner)
        return banOnEndpoint(policy, *entry.runner);
    if (entry.key == KeyId("allowed_hosts")) {
        const auto bans = entriesCovering(policy, {"forbidden_hosts", entry.value, entry.normal});
        return bans.empty() ? nullptr : bans.front();
    }
    struct Opposites {
        KeyId list;
        KeyId bans;
    };
    for (const auto& [list, bans] : {Opposites{"allowed_tools", "forbidden_tools"},
                                     {"allowed_data_classes", "forbidden_data_classes"},
                                     {"allowed_sinks", "forbidden_sinks"}}) {
        if (entry.key == list)
            return policy.match(bans, entry.value).entry;
    }
    return nullptr;
}

Date lastDayOf(const PolicyEntry& entry)
{
    return entry.key->grants() ? entry.expires.value_or(Date::max()) : Date::max();
}

} // namespace jobgate
