#pragma once

// A `Sandbox` in the words of bubblewrap, the program that makes it.

#include "sandbox/sandbox.h"
#include "system/scratch.h"

#include <memory>

namespace jobgate {

/// The one that came with this program, if any did; else the system's.
std::string bubblewrapProgram();

struct BubblewrapLaunch {
    Launch launch;
    /// Must stay open until the launch has started.
    std::vector<Descriptor> files;
    /// Holds the stand-ins for emptied files, if there are any. It must outlast the sandbox, or the real ones show.
    std::shared_ptr<const Scratch> standIns;
};

/// The command gets `report` as its descriptor 3. Before it starts, bubblewrap writes one JSON object there, whose
/// `child-pid` is the sandbox's first process.
Result<BubblewrapLaunch> bubblewrapLaunch(const Sandbox& sandbox, const std::vector<std::string>& command,
                                          const Descriptor& report);

} // namespace jobgate
