#include "cli/commands/packet_session.h"
#include "cli/support/interruption.h"
#include "cli/support/progress_bar.h"
#include "cli/support/report_options.h"
#include "evidence/signing/new_signers.h"
#include "evidence/signing/reviewing.h"
#include "report/packets/packet_page.h"
#include "scan/masking/mask.h"
#include "system/folder_listing.h"

namespace jobgate::cli {
namespace {

struct VerifyOptions {
    WorkspaceOptions workspace;
    std::vector<std::string> path;
    ReportOptions report;
    RerunOptions rerun;
    bool acceptAttested = false;
};

/// For the commands that act on one packet.
struct OnePacketOptions {
    WorkspaceOptions workspace;
    std::string folder;
    std::string key;
    bool approve = false;
    bool reject = false;
    std::string comment;
    RerunOptions rerun;
    std::string out;
};

Result<std::vector<Verification>, Failure> verifyAll(const VerifyOptions& options, const CheckRequest& request,
                                                     const Session& session)
{
    ProgressBar bar(session.err, "Verifying");
    const Interruption interruption(bar.progress());
    const auto opened = EvidenceWorkspace::open(request);
    if (!opened)
        return opened.error();
    const EvidenceWorkspace& workspace = **opened;
    auto found = packetsToVerify(workspace, bar.progress());
    if (!found)
        return found.error();
    auto packets = verifyPackets(workspace, std::move(*found), bar.progress());
    if (bar.progress().cancelled)
        return Failure{"verifying was cancelled"};
    if (packets.empty())
        return Failure{concat("no packet found in ",
                              printable(options.path.empty() ? "evidence/" : options.path.front()),
                              "; a packet is a folder, and `jobgate packet run` makes one")};
    noteEarlierPackets(workspace, packets);
    if (const auto note = request.policyRef.empty() ? noteOnNewSigners(workspace, packets) : std::nullopt)
        session.err.text << *note << ".\n";
    warnOfGapInHistory(workspace, session);
    return packets;
}

Result<std::vector<Verification>, Failure> rerunAll(std::vector<Verification> packets, const CheckRequest& request,
                                                    const RerunOptions& options, const Session& session)
{
    if (!mayRerun(packets, options, session))
        return Failure{"nothing was run; read the command, and confirm it or add `--yes`"};
    Progress progress;
    const Interruption interruption(progress);
    const auto workspace = EvidenceWorkspace::open(request);
    if (!workspace)
        return workspace.error();
    for (Verification& packet : packets) {
        if (!packet.canRerun || packet.yieldsToLatest)
            continue;
        auto rerun = rerunPacket(**workspace, packet, testOptionsFor(options.test, session), progress);
        if (!rerun)
            return Failure{concat(packet.path, ": ", rerun.error().message)};
        packet = std::move(*rerun);
    }
    return packets;
}

int runVerify(const VerifyOptions& options, const Session& session)
{
    const CheckRequest request = options.workspace.request(options.path, session);
    auto outcome = verifyAll(options, request, session);
    if (outcome && options.rerun.isWanted)
        outcome = rerunAll(std::move(*outcome), request, options.rerun, session);
    const Reporter reporter(options.report, request, session);
    if (!outcome) {
        reporter.deliverFailure(outcome.error());
        return Interruption::fail(session, outcome.error());
    }
    const bool allPass = std::ranges::all_of(*outcome, [&](const Verification& packet) {
        return packet.yieldsToLatest || packet.passes(options.acceptAttested);
    });
    return reporter.deliver(packetFormats(), PacketReport{*outcome, options.acceptAttested}, allPass ? 0 : 1);
}

/// Does something with a verified packet, and returns what to say of it.
using PacketAction = Result<std::string> (*)(const OnePacketOptions&, const EvidenceWorkspace&, const Verification&,
                                             const Session&);

template <PacketAction Act>
int onOnePacket(const OnePacketOptions& options, const Session& session)
{
    const auto opened = openOnePacket(options.workspace, options.folder, session);
    if (!opened)
        return session.fail(opened.error());
    const auto& [workspace, packet] = *opened;
    const auto said = Act(options, *workspace, packet, session);
    if (!said)
        return session.fail({maskedName(said.error().message, packet.scanner)});
    session.out.text << maskedName(*said, packet.scanner) << (said->empty() ? "" : "\n");
    return 0;
}

Result<std::string> signOne(const OnePacketOptions& options, const EvidenceWorkspace& workspace,
                            const Verification& packet, const Session& session)
{
    const auto signer = signPacket(workspace, packet, session.currentFolder / options.key);
    if (!signer)
        return signer.error();
    if (!signer->isAllowed())
        session.err.text << concat("This signature does not make the packet complete, since its key ",
                                   *signer->whyNotAllowed, ".\n");
    return concat("Signed ", packet.path, " as ", printable(signer->name()));
}

Result<std::string> reviewOne(const OnePacketOptions& options, const EvidenceWorkspace& workspace,
                              const Verification& packet, const Session& session)
{
    if (options.approve == options.reject)
        return Error{"give either `--approve` or `--reject`"};
    if (options.rerun.isWanted && !packet.canRerun)
        return Error{"the packet cannot be rerun. " + packet.canRerun.error().message};
    const auto seen = options.rerun.isWanted ? rerunAll({packet}, options.workspace.request({options.folder}, session),
                                                        options.rerun, session)
                                             : std::vector{packet};
    if (!seen)
        return Error{seen.error().message};
    const auto review =
        reviewPacket(workspace, seen->front(), {session.currentFolder / options.key, options.approve, options.comment});
    if (!review)
        return review.error();
    if (const Verification now = verifyPacket(workspace, openPacket(packet.packet.folder, workspace.root()));
        review->approves && (now.rejection() || now.isShortOfApprovals()))
        session.err.text << now.summary << "\n";
    return concat(review->approves ? "Approved " : "Rejected ", packet.path, " as ", review->reviewer,
                  review->reran == true ? ", after rerunning its test" : "");
}

Result<std::string> exportOne(const OnePacketOptions& options, const EvidenceWorkspace& /*workspace*/,
                              const Verification& packet, const Session& session)
{
    const std::string name = options.out.empty() ? packet.packet.folder.filename().string() + ".html" : options.out;
    const std::filesystem::path file = session.currentFolder / name;
    if (options.out.empty() && existsOrDangles(file) && !isPacketPage(file))
        return Error{
            concat(printable(name), " is there already, and Jobgate did not write it; name the page with `--out`")};
    const auto write = [&](std::ostream& out, Style /*style*/) { out << packetPage(packet); };
    if (const auto sent = sendOutput(write, name, options.workspace.request({options.folder}, session), session); !sent)
        return sent.error();
    return isStandardOutput(name) ? "" : "Wrote " + printable(name);
}

void addOnePacketOptions(CLI::App& command, OnePacketOptions& options, bool signs)
{
    command.add_option("DIR", options.folder, "The packet's folder")->type_name("")->required()->check(notEmpty());
    if (signs)
        command.add_option("--key", options.key, "An SSH private key, or a public one that ssh-agent holds")
            ->type_name("FILE")
            ->required()
            ->check(notEmpty());
    options.workspace.addTo(command);
}

void addPacketVerify(Commands& commands, CLI::App& packet)
{
    auto [command, options] =
        commands.add(packet, "verify", "Check every claim of a packet, or of a tree of them", runVerify);
    command.add_option("PATH", options.path, "A packet, or a folder of packets; by default evidence/")
        ->type_name("")
        ->expected(1)
        ->check(notEmpty());
    addRerunOptions(command, options.rerun, "Show each packet's test command, ask, and run it here in a sandbox");
    command.add_flag("--accept-attested", options.acceptAttested,
                     "Also pass a packet that was neither rerun here nor signed or approved");
    options.report.addTo(command, packetFormats());
    options.workspace.addTo(command);
    command.footer("Exit status: 0 each job's latest packet is complete, fresh, not rejected and has its approvals; 1 "
                   "otherwise, or an earlier one holds a secret; 2 no packet found, or could not run.");
}

} // namespace

void addPacket(Commands& commands)
{
    CLI::App& packet = *commands.app.add_subcommand("packet", "Make, sign, review and verify the evidence of a job");
    packet.require_subcommand(1);
    addPacketMaking(commands, packet);

    auto [sign, signing] = commands.add(packet, "sign", "Vouch for a packet with an SSH key", onOnePacket<signOne>);
    addOnePacketOptions(sign, signing, true);

    auto [review, reviewing] =
        commands.add(packet, "review", "Approve or reject someone else's packet", onOnePacket<reviewOne>);
    review.add_flag("--approve", reviewing.approve, "Approve it; a failed or unfinished packet cannot be approved");
    review.add_flag("--reject", reviewing.reject, "Reject it, so that it does not pass `verify`");
    review.add_option("--comment", reviewing.comment, "Your reason, which is kept with the review");
    addRerunOptions(review, reviewing.rerun, "Run its test here first, after asking; the review records that you did");
    addOnePacketOptions(review, reviewing, true);

    addPacketVerify(commands, packet);

    auto [page, exporting] = commands.add(packet, "export", "Write a packet as one HTML page", onOnePacket<exportOne>);
    page.add_option("--out", exporting.out,
                    "The page to write, or - for standard output; by default the packet's name with .html")
        ->type_name("FILE")
        ->check(notEmpty());
    addOnePacketOptions(page, exporting, false);
}

} // namespace jobgate::cli
