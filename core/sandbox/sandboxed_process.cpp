#include "sandbox/sandboxed_process.h"

#include "base/text.h"
#include "document/json_value.h"
#include "sandbox/bubblewrap.h"
#include "sandbox/diagnosis.h"
#include "sandbox/listener.h"

#include <nlohmann/json.hpp>

#include <csignal>
#include <poll.h>
#include <sys/syscall.h>

namespace jobgate {
namespace {

/// Says whether the program is there, and starts it on a line of input. If Jobgate has died by then, there is none.
/// Should memory run out, the kernel ends the sandbox's processes before any of the user's.
constexpr const char* holdingScript = R"(umask "$1"; shift
{ echo 1000 >/proc/self/oom_score_adj; } 2>/dev/null
command -v -- "$1" >/dev/null || { echo missing >&3; exit; }
echo ready >&3; exec 3>&-
read -r _ && exec "$@" </dev/null)";

std::string readReport(const Descriptor& pipe)
{
    std::string report;
    std::array<char, 1024> buffer{};
    while (!report.ends_with("ready\n")) {
        const ssize_t count = read(pipe.number(), buffer.data(), buffer.size());
        if (count == 0 || (count < 0 && errno != EINTR))
            break;
        report.append(buffer.data(), std::max<ssize_t>(count, 0));
    }
    return report;
}

std::uintmax_t freeBytesAt(const std::string& folder)
{
    std::error_code error;
    return std::filesystem::space(folder, error).available;
}

SandboxFailure noSandbox(std::string_view complaint)
{
    const std::optional<SandboxFault> fault = findSandboxFault();
    return {fault ? messageFor(*fault) : "cannot make a sandbox: " + printable(trimmed(complaint))};
}

} // namespace

Result<Done, SandboxFailure> SandboxedProcess::prepare(const Sandbox& sandbox, const std::vector<std::string>& command)
{
    std::vector<std::string> held{"/bin/sh", "-c", holdingScript, "sandbox", sandbox.umask};
    std::ranges::copy(command, std::back_inserter(held));
    for (const Mount& mount : sandbox.mounts) {
        constexpr std::uintmax_t usualReserve = std::uintmax_t{1} << 30;
        if (mount.kind == Mount::Kind::Writable)
            m_reserves[mount.source] = std::min(usualReserve, freeBytesAt(mount.source) / 4);
    }
    Descriptor ours;
    {
        Descriptor theirs;
        auto bubblewrap =
            openPipe(ours, theirs) ? bubblewrapLaunch(sandbox, held, theirs) : Error{"too many open files"};
        if (!bubblewrap)
            return SandboxFailure{bubblewrap.error().message};
        m_standIns = bubblewrap->standIns;
        bubblewrap->launch.mergesOutput = true;
        if (const auto started = m_bubblewrap.start(bubblewrap->launch); !started)
            return noSandbox(started.error().message);
    }

    const std::string report = readReport(ours);
    if (report.ends_with("missing\n"))
        return SandboxFailure{
            concat("cannot run ", quote(command.front()), ": it is not installed, or not where the sandbox can see it"),
            true};
    const JsonValue id = memberOf(parseStrictJson(report.substr(0, report.rfind('}') + 1)).value, "child-pid");
    if (!report.ends_with("ready\n") || !id.is_number_integer())
        return noSandbox(runToEnd(m_bubblewrap, {}).output);
    m_firstId = id;
    m_first = Descriptor(static_cast<int>(syscall(SYS_pidfd_open, m_firstId, 0)));
    if (!m_first)
        return noSandbox("its first process cannot be watched");
    return Done{};
}

Result<Descriptor> SandboxedProcess::listenOn(int port) const
{
    return listenInNetworkOf(m_firstId, port);
}

ProcessResult SandboxedProcess::run(Supervision supervision)
{
    supervision.input = "\n";
    bool filledDisk = false;
    supervision.mayGoOn = [&, mayGoOn = supervision.mayGoOn] {
        filledDisk = filledDisk || isDiskNearlyFull();
        if (filledDisk)
            kill();
        return !mayGoOn || mayGoOn();
    };
    ProcessResult result = runToEnd(m_bubblewrap, supervision);
    stop();
    if (filledDisk && supervision.onOutput)
        supervision.onOutput("\njobgate: stopped, since the disk is nearly full\n");
    return result;
}

bool SandboxedProcess::isDiskNearlyFull() const
{
    return std::ranges::any_of(m_reserves,
                               [](const auto& reserve) { return freeBytesAt(reserve.first) < reserve.second; });
}

void SandboxedProcess::kill() const
{
    syscall(SYS_pidfd_send_signal, m_first.number(), SIGKILL, nullptr, 0);
}

void SandboxedProcess::stop()
{
    if (m_first) {
        // Nothing in the sandbox may still be changing files once we read them.
        kill();
        pollfd ending{m_first.number(), POLLIN, 0};
        while (poll(&ending, 1, -1) < 0 && errno == EINTR) {
        }
        m_first = Descriptor();
    }
    m_bubblewrap.stop();
}

Result<ProcessResult, SandboxFailure> runInSandbox(const Sandbox& sandbox, const std::vector<std::string>& command,
                                                   const Supervision& supervision)
{
    SandboxedProcess process;
    if (const auto prepared = process.prepare(sandbox, command); !prepared)
        return prepared.error();
    return process.run(supervision);
}

} // namespace jobgate
