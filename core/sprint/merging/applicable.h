#pragma once

// What keeps a packet from becoming a branch. `apply` refuses by these, and a job's stage foresees it by them.

#include "evidence/diff/scratch_index.h"
#include "evidence/verify/verification.h"

namespace jobgate {

/// Fails, with what completes "The packet ", on the packet's own standing. Starts no process.
Result<Done> checkApplicable(const Verification& packet);

/// Why a sound packet's diff cannot become a commit on top of `HEAD` or, after a failed rerun, should not.
struct ApplyObstacle {
    enum class Kind { Uncommitted, Conflict, NeedsHand, FailedRerun };

    Kind kind;
    /// Completes "The packet ". Masked and printable.
    std::string message;

    bool operator==(const ApplyObstacle&) const = default;
};

/// The files of `head` with the packet's diff.
Result<IndexPtr, ApplyObstacle> diffOnHead(const ScratchIndex& head, const Verification& packet);

} // namespace jobgate
