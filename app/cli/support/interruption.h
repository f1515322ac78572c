#pragma once

#include "cli/support/session.h"
#include "system/parallel.h"

#include <QtGlobal>

#include <array>
#include <csignal>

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

} // namespace jobgate::cli
