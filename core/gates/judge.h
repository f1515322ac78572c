#pragma once

#include "card/card.h"
#include "gates/repository.h"
#include "gates/verdict/verdict.h"
#include "policy/policy.h"

namespace jobgate {

struct EarlierJob;

/// Its `id`, else its file's name.
std::string_view jobNameOf(const Card& card);

/// The one decision that every command and screen shows. With `earlier`, the job is also compared with that.
Verdict judge(const Card& card, std::shared_ptr<const Policy> policy, const Repository& repository,
              const EarlierJob* earlier = nullptr);

} // namespace jobgate
