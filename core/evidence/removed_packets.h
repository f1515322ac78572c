#pragma once

// Deleting a rejection must not undo it. Once it has been committed, git still has it, and the packet that it was of.

#include "evidence/packet_history.h"
#include "system/scratch.h"

namespace jobgate {

/// Whether a review's text may reject a diff, or take such a rejection back.
bool mayDispute(std::string_view review);

struct RestoredPackets {
    std::vector<PacketPtr> packets = {};
    /// Why there may be more, and the mend, as a sentence without a full stop; empty if the history could be read.
    std::string gap = {};
};

/// The packets at or below `place` that have lost such a review since a commit in `HEAD`'s history, or are gone with
/// it. Each is put into `scratch` with its card, its diffs and all its reviews, and has `COMMIT:PATH` for its path.
RestoredPackets restoreDisputedPackets(const std::filesystem::path& place, const Scratch& scratch);

} // namespace jobgate
