#pragma once

#include "evidence/evidence_workspace.h"
#include "evidence/testing/test_run.h"
#include "sprint/merging/applicable.h"

namespace jobgate {

struct AppliedPacket {
    /// Printable.
    std::string branch;
    std::string commit;
    /// The packet had this branch already, and nothing was written.
    bool wasThere = false;
    /// Two sentences, if its last rerun failed or the branch has files that its test never saw; else empty.
    std::string caution = {};
};

struct NotApplied {
    /// In lower case, without a full stop.
    std::string message;
    /// The packet is the cause, and not the request or the repository.
    bool isRefused = false;
};

struct ApplyRequest {
    /// Empty for `jobgate/` and the name of the packet's folder.
    std::string branch = {};
    /// Runs the packet's test first, with its diff on `HEAD`. Set it only once a person has seen the command.
    std::optional<TestOptions> rerun = {};
};

/// Makes a branch that is one commit ahead of `HEAD`: the packet's diff. The packet must be sound as it was shown, and
/// as it is now. No branch is moved, and the work tree and the index stay as they are.
Result<AppliedPacket, NotApplied> applyPacket(const EvidenceWorkspace& workspace, const Verification& shown,
                                              const ApplyRequest& request = {}, const Progress& progress = {});

} // namespace jobgate
