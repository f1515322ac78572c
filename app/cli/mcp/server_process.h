#pragma once

#include "base/result.h"
#include "system/descriptor.h"

#include <chrono>
#include <vector>

#include <sys/types.h>

namespace jobgate::cli {

/// An MCP server in a process group of its own. The whole group goes with the object or, however that ends, with
/// this process.
class ServerProcess {
public:
    ServerProcess() = default;
    ~ServerProcess();
    ServerProcess(const ServerProcess&) = delete;
    ServerProcess& operator=(const ServerProcess&) = delete;

    Result<Done> start(std::vector<std::string> command);
    bool hasExited();
    /// Such as "exited with status 3"; waits a moment for a process that is on its way out.
    std::string howItEnded();

    Descriptor input;
    Descriptor output;
    Descriptor errors;

private:
    bool startKeeper();
    void awaitExit(std::chrono::milliseconds patience);

    /// The keeper leads the group, and kills it when this pipe closes.
    Descriptor m_lifeline;
    pid_t m_keeper = 0;
    pid_t m_server = 0;
    bool m_exited = false;
    int m_status = 0;
};

} // namespace jobgate::cli
