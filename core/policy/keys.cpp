#include "policy/keys.h"

#include "base/names.h"

#include <algorithm>

namespace jobgate {

bool restrictsOnceSet(KeyId key)
{
    return key == KeyId("sandboxes") || key == KeyId("components");
}

std::optional<KeyId> keyNamed(std::string_view name)
{
    if (const auto exact = KeyId::find(name))
        return exact;
    const auto* found =
        std::ranges::find_if(policyKeys, [&](const PolicyKey& key) { return sameName(key.name, name); });
    return found == policyKeys.end() ? std::nullopt : KeyId::find(found->name);
}

std::string_view closestKey(std::string_view name)
{
    std::vector<std::string_view> names;
    std::ranges::transform(policyKeys, std::back_inserter(names), &PolicyKey::name);
    return closestName(name, names);
}

} // namespace jobgate
