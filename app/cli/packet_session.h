#pragma once

#include "base/parallel.h"
#include "cli/workspace_options.h"
#include "evidence/verify.h"

#include <csignal>

// What the `packet` commands share.
namespace jobgate::cli {

/// While it lives, Ctrl+C and its like cancel the work instead of ending the process, so that nothing is left behind.
class Interruption {
public:
    explicit Interruption(Progress& progress);
    ~Interruption();
    Q_DISABLE_COPY_MOVE(Interruption)

    /// Reports a failure; the status is that of a shell's interrupted command if a signal caused it.
    static int fail(const Session& session, const Failure& failure);

private:
    static constexpr std::array handled{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    std::array<void (*)(int), handled.size()> m_before{};
};

void addTimeLimit(CLI::App& command, std::string& timeLimit);

/// Shows the test's output on standard error, which leaves standard output to the report.
RunOptions runOptionsFor(const std::string& timeLimit, const Session& session);

void addPacketMaking(Commands& commands, CLI::App& packet);

} // namespace jobgate::cli
