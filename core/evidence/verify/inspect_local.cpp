#include "document/scalars.h"
#include "evidence/listed_scan.h"
#include "evidence/verify/inspection.h"

namespace jobgate {
namespace {

void checkScanCount(Inspection& inspection)
{
    using enum ClaimState;
    const PacketManifest& manifest = inspection.manifest();
    const auto count = parseCount(manifest.answer("scan_matches"));
    if (!count) {
        inspection.claim("scan", Missing, "The scan's match count was not recorded");
        return;
    }
    const std::string recorded = counted(*count, "match", "matches");
    if (!manifest.listedFiles) {
        inspection.claim("scan", Attested, concat("The author's own scan found ", recorded));
        return;
    }
    const EvidenceWorkspace& workspace = inspection.workspace;
    const ListedScan now =
        scanListedFiles(inspection.listed, workspace.root(), *inspection.policy, workspace.repository());
    if (now.hashes != *manifest.listedFiles)
        inspection.claim("scan", Attested, recorded + " recorded; the files are not here as they were, to scan again");
    else
        inspection.claim("scan", std::cmp_equal(*count, now.matches) ? Verified : Contradicted,
                         concat(recorded, " recorded; scanned again, the same files give ", now.matches));
}

void checkSandboxName(Inspection& inspection)
{
    using enum ClaimState;
    const std::string& name = inspection.manifest().answer("sandbox");
    const Record* card = inspection.card && inspection.card->isValid() ? inspection.card->top() : nullptr;
    const std::string_view onCard = card ? card->name("owned_sandbox") : "";
    if (name.empty() || parseFlag(name))
        inspection.claim("sandbox", Missing, "The sandbox was not named");
    else if (onCard.empty() || folded(onCard) == folded(name))
        inspection.claim("sandbox", Attested,
                         concat("Run on ", quote(name), onCard.empty() ? "" : ", as the card says"));
    else
        inspection.claim("sandbox", Contradicted,
                         concat("Run on ", quote(name), ", but the card names ", quote(onCard)));
}

/// A claim that a stored file or else a written answer can meet.
void checkGiven(Inspection& inspection, ClaimId id, const Subject* file, const std::string& answer,
                std::string_view lack)
{
    if (file)
        inspection.claim(id, ClaimState::Attested, "The packet holds it as " + quote(file->name));
    else if (answer.empty() || parseFlag(answer) == false || folded(answer) == "none")
        inspection.claim(id, ClaimState::Missing, lack);
    else
        inspection.claim(id, ClaimState::Attested, "The author says " + quote(answer));
}

} // namespace

void inspectLocalScan(Inspection& inspection)
{
    using enum ClaimState;
    checkScanCount(inspection);
    const auto calls = parseCount(inspection.manifest().answer("remote_calls"));
    if (!calls)
        inspection.claim("remote_calls", Missing, "The number of remote calls was not recorded");
    else if (*calls == 0)
        inspection.claim("remote_calls", Attested, "The author reports none");
    else
        inspection.claim("remote_calls", Contradicted,
                         concat("The job had to stay on this machine, but it made ", counted(*calls, "remote call")));
}

void inspectSandboxRun(Inspection& inspection)
{
    const PacketManifest& manifest = inspection.manifest();
    const Subject* change = inspection.filled(Part::Change);
    checkGiven(inspection, "change", change ? change : inspection.filled(Part::Diff), manifest.answer("change"),
               "The packet does not hold the change");
    checkSandboxName(inspection);
    checkGiven(inspection, "rollback", inspection.filled(Part::Rollback), manifest.answer("rollback"),
               "No rollback was written down");
    checkGiven(inspection, "actor", nullptr, manifest.answer("actor"), "Who acted was not recorded");
    checkGiven(inspection, "outcome", nullptr, manifest.answer("outcome"), "The outcome was not recorded");
}

} // namespace jobgate
