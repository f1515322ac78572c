#pragma once

#include "card/card.h"
#include "gates/repository.h"
#include "gates/verdict.h"
#include "policy/policy.h"

namespace jobgate {

/// The one decision that every command and screen shows.
Verdict judge(const Card& card, std::shared_ptr<const Policy> policy, const Repository& repository);

} // namespace jobgate
