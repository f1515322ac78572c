#include "evidence/verify/verify.h"

#include "base/digest.h"
#include "base/paths.h"
#include "base/well_known.h"
#include "evidence/verify/inspection.h"
#include "evidence/withheld_secrets.h"
#include "scan/masking/mask.h"
#include "workspace/root.h"

#include <QString>

#include <future>
#include <utility>

namespace jobgate {
namespace {

void describePacket(Verification& result)
{
    const PacketManifest& manifest = result.packet.manifest;
    const auto safe = [&](const std::string& text) { return safeText(text, result.scanner); };
    result.path = safe(result.packet.path);
    result.jobId = safe(manifest.jobId.empty() ? result.packet.folder.filename().string() : manifest.jobId);
    result.author = safe(manifest.author);
    result.recorded = safe(manifest.recorded);
    result.baseCommit = isCommitHash(manifest.baseCommit) ? manifest.baseCommit : "";
    result.statementHash = result.packet.statement.empty() ? "" : sha256Of(result.packet.statement);
    result.command = safe(commandLine(manifest.command));
}

Result<Done> checkRerunnable(const Inspection& inspection)
{
    const Verification& result = inspection.result;
    if (inspection.manifest().command.empty())
        return Error{"It records no test command"};
    // No rerun can mend such a packet, so nothing from it is run.
    for (const Claim& claim : result.claims) {
        if (claim.state == ClaimState::Contradicted && claim.id != ClaimId("test_exit"))
            return Error{claim.detail};
    }
    if (!inspection.testFiles || !inspection.card)
        return Error{result.claim(inspection.card ? ClaimId("diff_applies") : ClaimId("card"))->detail};
    // What runs must be what was shown.
    if (contains(result.command, maskRun))
        return Error{"Part of its command is masked"};
    return Done{};
}

/// The workspace's own job, where there is one, has the newer title and says whether it is closed.
void describeJob(Inspection& inspection)
{
    Verification& result = inspection.result;
    if (!inspection.today)
        return;
    const Verdict* job = &*inspection.today;
    if (!result.jobPath.empty() && inspection.workspace.job(result.jobPath))
        job = &*inspection.workspace.job(result.jobPath);
    const auto inOneLine = [&](const std::string& text) {
        return safeText(QString::fromStdString(masked(text, result.scanner)).simplified().toStdString(),
                        result.scanner);
    };
    result.title = inOneLine(job->title);
    result.ticket = inOneLine(job->ticket);
    result.goal = inOneLine(inspection.today->maskedGoal());
    result.isJobClosed = job->isClosed();
}

void holdToItsOwnDay(Inspection& inspection)
{
    Verification& result = inspection.result;
    if (result.isStale())
        result.faultIfReopened = "is stale. " + std::exchange(result.staleReason, "");
    else if (result.isShortOfApprovals())
        result.faultIfReopened = "has fewer approvals than today's policy asks";
    if (const auto policy = inspection.recordedPolicy())
        result.requiredApprovals =
            std::min<std::size_t>(result.requiredApprovals, *policy->budget("required_approvals"));
}

void inspectClaims(Inspection& inspection)
{
    inspectJob(inspection);
    describePacket(inspection.result);
    // Quoting cuts a value short, after which a secret in it might no longer be known for one.
    for (std::string& answer : inspection.result.packet.manifest.answers)
        answer = masked(answer, inspection.result.scanner);
    inspectFiles(inspection);
    inspectSignatures(inspection);
    inspection.result.requiredApprovals = inspection.policy->budget("required_approvals").value_or(0);
    inspectCallLog(inspection);
    const Venue venue = inspection.result.venue.value_or(Venue::Refuse);
    if (venue == Venue::LocalStatic)
        inspectLocalScan(inspection);
    if (venue == Venue::OwnedSandbox)
        inspectSandboxRun(inspection);
    if (isRemote(venue)) {
        inspectDiff(inspection);
        inspectRemoteRun(inspection);
        inspectAgentsRun(inspection);
    }
    if (!inspection.staleUnlessMerged.empty())
        inspection.markStale(inspection.staleUnlessMerged);
    claimResidue(inspection);
    // What the scans have found since may stand in the author's own words too.
    if (inspection.result.scanner.known())
        describePacket(inspection.result);
    describeJob(inspection);
    if (inspection.result.isJobClosed)
        holdToItsOwnDay(inspection);
    if (isRemote(venue))
        inspection.result.canRerun = checkRerunnable(inspection);
}

void inspect(Inspection& inspection, const PacketHistory* history)
{
    inspection.result.scanner = inspection.policy->scanner();
    if (!inspection.packet().damage) {
        inspectClaims(inspection);
        if (history)
            inspectHistory(inspection, *history);
    } else {
        describePacket(inspection.result);
        inspection.claim("integrity", ClaimState::Contradicted, *inspection.packet().damage);
    }
    conclude(inspection.result);
}

Verification verifyAmong(const PacketHistory* history, const EvidenceWorkspace& workspace, Packet packet)
{
    Inspection inspection{workspace, {std::move(packet)}};
    inspect(inspection, history);
    return std::move(inspection.result);
}

/// The workspace's history with any of these packets that lie outside `evidence/`; null if none does.
std::unique_ptr<PacketHistory> widerHistory(const EvidenceWorkspace& workspace, const std::vector<Packet>& packets)
{
    std::vector<PacketPtr> all;
    for (const Packet& packet : packets) {
        if (!isWithin(packet.path, evidenceFolder))
            all.push_back(std::make_shared<const Packet>(packet));
    }
    if (all.empty())
        return nullptr;
    std::ranges::copy(workspace.history().all(), std::back_inserter(all));
    return workspace.historyOf(std::move(all));
}

/// What the author's test had that git does not, and that is not here; with what to do about it.
std::optional<std::string> lackedInRerun(const Inspection& inspection, const TestRun& run)
{
    if (!inspection.copiesNotHere.empty())
        return concat(quote(inspection.copiesNotHere.front()), ", which git does not have; get that from the author");
    const std::optional<RecordedTest>& test = inspection.manifest().test;
    if (test && !test->dependencies.empty() && run.dependencies.empty())
        return concat(someOf(test->dependencies), "; install the project's dependencies");
    return std::nullopt;
}

void takeRerun(Inspection& inspection, const TestRun& run)
{
    const std::optional<std::string> lacked = lackedInRerun(inspection, run);
    inspection.result.wasRerun = true;
    inspection.claim("test_output", ClaimState::Verified, "The command was rerun here");
    if (!run.stopped.empty())
        inspection.claim("test_exit", ClaimState::Contradicted, "Rerun here, the test was stopped: " + run.stopped);
    else if (run.exitStatus != 0 && lacked && inspection.result.claim("test_exit")->state != ClaimState::Contradicted)
        inspection.claim("test_exit", ClaimState::Missing,
                         concat("Rerun here, the test failed, but it lacked ", *lacked, ", and rerun"));
    else if (run.exitStatus != 0)
        inspection.claim("test_exit", ClaimState::Contradicted,
                         concat("Rerun here, the test failed with exit status ", run.exitStatus));
    else if (inspection.result.claim("test_exit")->state != ClaimState::Contradicted)
        inspection.claim("test_exit", ClaimState::Verified, "Rerun here, the test passed");
    conclude(inspection.result);
}

} // namespace

Verification verifyAlone(const EvidenceWorkspace& workspace, Packet packet)
{
    return verifyAmong(nullptr, workspace, std::move(packet));
}

Verification verifyPacket(const EvidenceWorkspace& workspace, Packet packet)
{
    // The last check needs git's history searched, and the others do not.
    [[maybe_unused]] const auto searching = std::async([&] { std::ignore = workspace.removedPackets(); });
    return verifyAmong(&workspace.history(), workspace, std::move(packet));
}

Result<std::vector<Packet>, Failure> packetsToVerify(const EvidenceWorkspace& workspace, const Progress& progress)
{
    std::vector<Packet> packets = listPackets(workspace.path(), workspace.root(), progress);
    for (const Packet& packet : packets) {
        const auto owner =
            isWithin(packet.path, evidenceFolder) ? std::nullopt : workspaceAround(packet.folder.parent_path());
        if (owner && *owner != workspace.root() && *owner != workspace.path() &&
            isWithin(owner->native(), workspace.path().native()))
            return Failure{
                concat(safeQuote(pathFromRoot(*owner, workspace.path()), workspace.organisation()->scanner()),
                       " is a workspace of its own, with packets; this command takes one at a time")};
    }
    return packets;
}

std::vector<Verification> verifyPackets(const EvidenceWorkspace& workspace, std::vector<Packet> packets,
                                        Progress& progress, const OnVerified& onVerified)
{
    std::vector<Verification> results(packets.size());
    progress.total = packets.size();
    const auto wider = widerHistory(workspace, packets);
    const PacketHistory* history = wider ? wider.get() : &workspace.history();
    parallelFor(packets.size(), 1, [&](std::size_t i) {
        if (progress.cancelled)
            return;
        results[i] = verifyAmong(history, workspace, std::move(packets[i]));
        if (onVerified)
            onVerified(i, results[i]);
        ++progress.done;
    });
    if (progress.cancelled)
        results.clear();
    return results;
}

std::vector<Verification> verifyLatestPackets(const EvidenceWorkspace& workspace, Progress& progress,
                                              const std::function<bool(const std::string&)>& isWanted)
{
    const PacketHistory& history = workspace.history();
    std::vector<Packet> packets;
    for (const PacketPtr& packet : history.all()) {
        const std::string& card = workspace.cardFor(*packet);
        if (card.empty() ? !packet->damage : history.latestOf(card) == packet.get() && isWanted(card))
            packets.push_back(*packet);
    }
    std::vector<Verification> latest = verifyPackets(workspace, std::move(packets), progress);
    // A hand-made packet has no date, so it stands for its job only where no other does.
    std::set<std::string> taken;
    std::ranges::reverse(latest);
    std::erase_if(latest, [&](const Verification& packet) {
        return packet.jobPath.empty() || !isWanted(packet.jobPath) ||
               (cardOf(packet.packet).empty() &&
                (history.latestOf(packet.jobPath) || !taken.insert(packet.jobPath).second));
    });
    std::ranges::reverse(latest);
    return latest;
}

void noteEarlierPackets(const EvidenceWorkspace& workspace, std::span<Verification> packets)
{
    StringMap<Verification*> byPath;
    for (Verification& packet : packets)
        byPath.emplace(packet.path, &packet);
    for (Verification& packet : packets)
        packet.yieldsToLatest = byPath.contains(packet.supersededBy) && !packet.holdsSecret;
    std::vector<Packet> unverified;
    for (const Verification& packet : packets) {
        for (const PacketPtr& other :
             workspace.history().of(packet.supersededBy.empty() ? workspace.cardFor(packet.packet) : "")) {
            if (!cardOf(*other).empty() && !byPath.contains(safeText(other->path, packet.scanner)))
                unverified.push_back(*other);
        }
    }
    Progress progress;
    const std::vector<Verification> others = verifyPackets(workspace, std::move(unverified), progress);
    std::vector<const Verification*> all;
    for (const std::span<const Verification> some : {std::span<const Verification>(packets), std::span(others)})
        std::ranges::transform(some, std::back_inserter(all), [](const Verification& packet) { return &packet; });
    std::ranges::stable_sort(all, std::greater(), &Verification::recorded);
    for (const Verification* packet : all) {
        if (const auto latest = byPath.find(packet->supersededBy); latest != byPath.end())
            latest->second->earlier.push_back({packet->path, packet->outcome()});
    }
}

Result<Verification> rerunPacket(const EvidenceWorkspace& workspace, const Verification& shown,
                                 const TestOptions& options, const Progress& progress, IndexPtr files)
{
    Inspection inspection{workspace, {openPacket(shown.packet.folder, workspace.root())}};
    inspect(inspection, &workspace.history());
    inspection.result.earlier = shown.earlier;
    // It may have been verified among packets that lie outside `evidence/`.
    if (!isWithin(shown.packet.path, evidenceFolder)) {
        inspection.result.supersededBy = shown.supersededBy;
        inspection.result.otherRejections = shown.otherRejections;
    }
    const PacketManifest& manifest = inspection.manifest();
    if (!inspection.result.canRerun)
        return Error{"the packet cannot be rerun. " + inspection.result.canRerun.error().message};
    if (manifest.command != shown.packet.manifest.command ||
        !std::ranges::equal(manifest.subjects, shown.packet.manifest.subjects, {}, &Subject::sha256, &Subject::sha256))
        return Error{"the packet has changed since it was shown"};

    auto keptHome =
        secretsWithheld(manifest.withheld, *inspection.testFiles, workspace.repository(), inspection.residueCheck());
    if (!keptHome)
        return keptHome.error();
    inspection.result.scanner = inspection.result.scanner.knowing(std::move(*keptHome));
    if (files)
        inspection.testFiles = std::move(files);
    const auto run =
        runTest({inspection.testFiles, inspection.testCopies, Patch{.files = inspection.result.changedFiles}.paths(),
                 manifest.command, manifest.test.value_or(RecordedTest()).folder, *inspection.card, *inspection.today,
                 inspection.result.scanner},
                options, progress);
    if (!run)
        return run.error();
    takeRerun(inspection, *run);
    return std::move(inspection.result);
}

} // namespace jobgate
