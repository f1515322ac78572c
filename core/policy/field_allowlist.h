#pragma once

#include "card/fields.h"
#include "policy/keys.h"

#include <algorithm>

namespace jobgate {

constexpr std::optional<KeyId> allowlistOf(const Field& field)
{
    return KeyId::find(field.allowlist);
}

static_assert(std::ranges::all_of(fields,
                                  [](const Field& field) { return field.allowlist.empty() || allowlistOf(field); }),
              "a field's allowlist must be a key of the policy");

} // namespace jobgate
