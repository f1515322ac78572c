#include "cli/support/interruption.h"

namespace jobgate::cli {
namespace {

std::atomic<Progress*> interruptible = nullptr;
std::atomic<int> caughtSignal = 0;

extern "C" void cancelOnSignal(int number)
{
    caughtSignal = number;
    interruptible.load()->cancelled = true;
}

} // namespace

Interruption::Interruption(Progress& progress)
{
    interruptible = &progress;
    caughtSignal = 0;
    for (std::size_t i = 0; i < handled.size(); ++i) {
        m_before.at(i) = std::signal(handled.at(i), cancelOnSignal);
        // Under `nohup`, closing the terminal must not end the run.
        if (handled.at(i) == SIGHUP && m_before.at(i) == SIG_IGN)
            std::signal(SIGHUP, SIG_IGN);
    }
}

Interruption::~Interruption()
{
    for (std::size_t i = 0; i < handled.size(); ++i)
        std::signal(handled.at(i), m_before.at(i));
}

int Interruption::fail(const Session& session, const Failure& failure)
{
    const int status = session.fail(failure);
    return caughtSignal == 0 ? status : 128 + caughtSignal;
}

} // namespace jobgate::cli
