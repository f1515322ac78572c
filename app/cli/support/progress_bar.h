#pragma once

#include "cli/support/session.h"
#include "system/parallel.h"

#include <thread>

namespace jobgate::cli {

/// While it lives, shows how far work has come: only on a terminal, and only once the work has taken a moment.
class ProgressBar {
public:
    ProgressBar(const Stream& stream, std::string label);

    Progress& progress() { return m_progress; }

private:
    Progress m_progress;
    std::jthread m_painter;
};

} // namespace jobgate::cli
