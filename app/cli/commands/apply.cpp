#include "cli/commands/packet_session.h"
#include "cli/support/interruption.h"
#include "cli/support/job_names.h"
#include "sprint/merging/apply_packet.h"
#include "workspace/root.h"

namespace jobgate::cli {
namespace {

struct ApplyOptions {
    WorkspaceOptions workspace;
    std::vector<std::string> packets;
    std::string branch;
    RerunOptions rerun;
};

/// A card stands for its job's latest packet.
Result<OnePacket, Failure> openPacketOrJob(const std::string& path, const ApplyOptions& options, const Session& session)
{
    if (std::error_code error; !is_regular_file(session.currentFolder / path, error))
        return openOnePacket(options.workspace, path, session);
    const auto opened = EvidenceWorkspace::open(options.workspace.request({path}, session));
    if (!opened)
        return opened.error();
    const EvidenceWorkspace& workspace = **opened;
    const Packet* latest = workspace.history().latestOf(pathFromRoot(workspace.path(), workspace.root()));
    if (!latest && !isPacketFolder(workspace.path()))
        return Failure{concat(printable(path), " is not a packet, nor a card that has one")};
    return openOnePacket(options.workspace, latest ? latest->folder.native() : path, session);
}

int refuseBranch(const Verification& packet, const NotApplied& refusal, const Session& session)
{
    const int status =
        Interruption::fail(session, {concat("no branch was made from ", packet.path, ": ", refusal.message)});
    if (packet.isShortOfApprovals() && !packet.approvalTally().empty() && !packet.isStale())
        session.err.text << "A reviewer approves it with `jobgate packet review " << commandLine({packet.path})
                         << " --key KEY --approve`.\n";
    return refusal.isRefused ? 1 : status;
}

int applyOne(const std::string& path, const ApplyOptions& options, const Session& session, Progress& progress)
{
    const auto opened = openPacketOrJob(path, options, session);
    if (!opened)
        return session.fail(opened.error());
    const auto& [workspace, packet] = *opened;
    ApplyRequest request{options.branch};
    if (options.rerun.isWanted && checkApplicable(packet)) {
        if (!mayRerun({packet}, options.rerun, session))
            return session.fail({"nothing was run; read the command, and confirm it or add `--yes`"});
        request.rerun = testOptionsFor(options.rerun.test, session);
    }
    const Interruption interruption(progress);
    const auto applied = applyPacket(*workspace, packet, request, progress);
    if (!applied)
        return refuseBranch(packet, applied.error(), session);
    warnOfGapInHistory(*workspace, session);
    if (!packet.supersededBy.empty())
        session.err.text << concat("This job has a later packet, ", packet.supersededBy, ".\n");
    session.out.text << concat(applied->wasThere ? "The branch " : "Made the branch ",
                               session.out.style(Tone::Strong, applied->branch),
                               applied->wasThere ? " holds " : " from ", packet.path,
                               applied->wasThere ? " already" : "", ", at ", applied->commit.substr(0, 7),
                               request.rerun ? "; its test passes with its diff on HEAD" : "", "\n")
                     << std::flush;
    if (!applied->caution.empty())
        session.err.text << session.err.style(Tone::Warn, applied->caution) << "\n";
    return 0;
}

int runApply(const ApplyOptions& options, const Session& session)
{
    if (options.packets.size() > 1 && !options.branch.empty())
        return session.fail({"`--branch` names one packet's branch, so give one packet"});
    const auto paths = pathsMeantBy(options.packets, options.workspace, session);
    if (!paths)
        return session.fail(paths.error());
    Progress progress;
    int status = 0;
    for (auto path = paths->begin(); path != paths->end() && !progress.cancelled; ++path)
        status = std::max(status, applyOne(*path, options, session, progress));
    return status;
}

} // namespace

void addApply(Commands& commands)
{
    auto [command, options] =
        commands.add(commands.app, "apply", "Make a branch with one commit: a packet's diff", runApply);
    command
        .add_option("PACKET", options.packets,
                    "Packets' folders; a job's card, name or ticket stands for its latest packet")
        ->type_name("")
        ->required()
        ->check(notEmpty());
    command
        .add_option("--branch", options.branch,
                    "The new branch; by default jobgate/ and the name of the packet's folder")
        ->type_name("NAME")
        ->check(notEmpty());
    addRerunOptions(command, options.rerun, "First run its test with its diff on HEAD, in a sandbox, after asking");
    options.workspace.addTo(command);
    command.footer("It never pushes, and leaves the work tree and the index alone.\n"
                   "Exit status: 0 each packet has its branch; 1 one may not have it, no longer applies, or fails its "
                   "rerun; 2 could not run.");
}

} // namespace jobgate::cli
