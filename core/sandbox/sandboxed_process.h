#pragma once

#include "sandbox/sandbox.h"
#include "system/process.h"
#include "system/scratch.h"

#include <memory>

namespace jobgate {

struct SandboxFailure {
    std::string message;
    /// The sandbox was made, and the command's program is not in it.
    bool isProgramMissing = false;
};

/// A command in a sandbox. All that it starts is gone when `run` returns, when the object ends, or with this process.
/// The thread that prepares it must outlast it.
class SandboxedProcess {
public:
    SandboxedProcess() = default;
    ~SandboxedProcess() { stop(); }
    SandboxedProcess(const SandboxedProcess&) = delete;
    SandboxedProcess& operator=(const SandboxedProcess&) = delete;

    /// Makes the sandbox. The command waits for `run`.
    Result<Done, SandboxFailure> prepare(const Sandbox& sandbox, const std::vector<std::string>& command);

    /// A socket that is ours, and listens on a port of the sandbox's loopback. It is the only way out.
    Result<Descriptor> listenOn(int port) const;

    /// The command has no input, and both of its streams count as output. It is killed before it fills a disk.
    ProcessResult run(Supervision supervision);

private:
    void kill() const;
    void stop();
    bool isDiskNearlyFull() const;

    /// For each folder that the command can write to: the bytes that must stay free on its disk.
    std::map<std::string, std::uintmax_t> m_reserves;
    std::shared_ptr<const Scratch> m_standIns;
    ChildProcess m_bubblewrap;
    /// The sandbox's first process, whose end the kernel makes the end of all the others.
    pid_t m_firstId = 0;
    Descriptor m_first;
};

/// Prepares and runs a command that needs no way out.
Result<ProcessResult, SandboxFailure> runInSandbox(const Sandbox& sandbox, const std::vector<std::string>& command,
                                                   const Supervision& supervision = {});

} // namespace jobgate
