#pragma once

#include "changes/proposal.h"

#include <QVariant>

Q_DECLARE_METATYPE(jobgate::PolicyEdit)

namespace jobgate::console {

/// What `WindowActions.policyWanted` takes; it passes through QML unopened. Undefined where the remedy is no policy
/// edit.
inline QVariant proposalOf(RemedyKind remedy, const Finding& finding, const Verdict& job)
{
    const std::optional<PolicyEdit> edit = proposedEdit(remedy, finding, job);
    return edit ? QVariant::fromValue(*edit) : QVariant();
}

} // namespace jobgate::console
