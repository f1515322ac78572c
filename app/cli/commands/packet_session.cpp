#include "cli/commands/packet_session.h"

#include "document/scalars.h"

namespace jobgate::cli {

void addTimeLimit(CLI::App& command, std::string& timeLimit)
{
    const auto isTime = [](const std::string& text) {
        return parseSeconds(text) > 0 ? "" : "write a time above zero, such as 90 or 5m";
    };
    command.add_option("--timeout", timeLimit, "Stop the test after this long; by default 10m")
        ->type_name("TIME")
        ->check(isTime);
}

RunOptions runOptionsFor(const std::string& timeLimit, const Session& session)
{
    RunOptions options{.show = [&session](std::string_view lines) { session.err.text << lines << std::flush; }};
    if (!timeLimit.empty())
        options.timeLimit = std::chrono::seconds(*parseSeconds(timeLimit));
    return options;
}

} // namespace jobgate::cli
