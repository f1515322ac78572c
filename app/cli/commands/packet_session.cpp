#include "cli/commands/packet_session.h"

#include "document/scalars.h"

namespace jobgate::cli {

Result<OnePacket, Failure> openOnePacket(const WorkspaceOptions& options, const std::string& folder,
                                         const Session& session)
{
    const auto opened = EvidenceWorkspace::open(options.request({folder}, session));
    if (!opened)
        return opened.error();
    const EvidenceWorkspace& workspace = **opened;
    if (!isPacketFolder(workspace.path()))
        return Failure{concat(printable(folder), " is not a packet; name one packet's folder")};
    return OnePacket{*opened, verifyPacket(workspace, openPacket(workspace.path(), workspace.root()))};
}

void warnOfGapInHistory(const EvidenceWorkspace& workspace, const Session& session)
{
    if (const std::string& gap = workspace.gapInHistory(); !gap.empty())
        session.err.text << session.err.style(Tone::Warn, gap + ".") << "\n";
}

void addTimeLimit(CLI::App& command, TestFlags& flags)
{
    const auto isTime = [](const std::string& text) {
        return parseSeconds(text) > 0 ? "" : "write a time above zero, such as 90 or 5m";
    };
    command.add_option("--timeout", flags.timeLimit, "Stop the test after this long; by default 10m")
        ->type_name("TIME")
        ->check(isTime);
}

void addUnconfined(CLI::App& command, TestFlags& flags)
{
    command.add_flag("--unconfined", flags.isUnconfined, "Run the test with your own rights, in no sandbox");
}

TestOptions testOptionsFor(const TestFlags& flags, const Session& session)
{
    TestOptions options{.show = [&session](std::string_view lines) { session.err.text << lines << std::flush; },
                        .isUnconfined = flags.isUnconfined};
    if (!flags.timeLimit.empty())
        options.timeLimit = std::chrono::seconds(*parseSeconds(flags.timeLimit));
    return options;
}

void addRerunOptions(CLI::App& command, RerunOptions& options, const std::string& help)
{
    CLI::Option* rerun = command.add_flag("--rerun", options.isWanted, help);
    command.add_flag("--yes", options.yes, "With --rerun, run without asking")->needs(rerun);
    addTimeLimit(command, options.test);
    addUnconfined(command, options.test);
}

bool mayRerun(const std::vector<Verification>& packets, const RerunOptions& options, const Session& session)
{
    bool any = false;
    for (const Verification& packet : packets) {
        if (packet.yieldsToLatest)
            continue;
        any = any || packet.canRerun;
        if (packet.canRerun)
            session.err.text << concat(packet.path, " runs: ", session.err.style(Tone::Strong, packet.command), "\n");
        else if (packet.venue && isRemote(*packet.venue))
            session.err.text << concat(packet.path, " is not rerun. ", packet.canRerun.error().message, ".\n");
    }
    if (options.yes || !any)
        return true;
    return session.confirm(concat("The command and the diff's code will run ",
                                  options.test.isUnconfined ? "with your rights" : "in a sandbox", ". Go on?"));
}

} // namespace jobgate::cli
