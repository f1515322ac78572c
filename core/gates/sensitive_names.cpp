#include "gates/sensitive_names.h"

namespace jobgate {
namespace {

struct SensitiveName {
    const PolicyEntry* entry = nullptr;
    std::string_view path;
};

SensitiveName findSensitiveName(const Policy& policy, const FileFacts& facts)
{
    const auto entryFor = [&](const std::string& path) {
        return facts.kind == FileFacts::Kind::Folder ? policy.sensitiveEntry(path + "/") : policy.sensitiveEntry(path);
    };
    SensitiveName found{entryFor(facts.path), facts.path};
    for (auto link = facts.links.begin(); link != facts.links.end() && !found.entry; ++link)
        found = {entryFor(*link), *link};
    return found;
}

} // namespace

bool hasSensitiveName(const Policy& policy, const FileFacts& facts)
{
    return findSensitiveName(policy, facts).entry != nullptr;
}

std::optional<Finding> sensitiveName(GateContext& context, RuleId rule, const FileFacts& facts, const Place& place)
{
    const SensitiveName found = findSensitiveName(context.policy, facts);
    if (!found.entry)
        return std::nullopt;
    Finding finding = context.banned(rule, facts.path, place, *found.entry);
    finding.message =
        concat(quote(facts.path), found.path == facts.path ? "" : concat(" links to ", quote(found.path), ", which"),
               " is a sensitive file");
    return finding;
}

} // namespace jobgate
