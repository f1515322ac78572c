#include "cli/support/progress_bar.h"

#include "base/text.h"

#include <condition_variable>

namespace jobgate::cli {
namespace {

std::string barFor(std::size_t done, std::size_t total)
{
    constexpr std::size_t cells = 30;
    if (total == 0)
        return "looking for files";
    const std::size_t filled = std::min(cells, done * cells / total);
    return concat("[", std::string(filled, '='), std::string(cells - filled, ' '), "] ", done * 100 / total, "%");
}

} // namespace

ProgressBar::ProgressBar(const Stream& stream, std::string label)
{
    if (!stream.isTerminal)
        return;
    m_painter = std::jthread([this, &stream, label = std::move(label)](const std::stop_token& stop) {
        constexpr std::string_view clearLine = "\r\x1b[K";
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any timer;
        bool painted = false;
        while (!timer.wait_for(lock, stop, std::chrono::milliseconds(painted ? 80 : 250),
                               [&] { return stop.stop_requested(); })) {
            stream.text << concat(clearLine, label, " ", barFor(m_progress.done, m_progress.total)) << std::flush;
            painted = true;
        }
        if (painted)
            stream.text << clearLine << std::flush;
    });
}

} // namespace jobgate::cli
