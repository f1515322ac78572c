#include "base/digest.h"
#include "base/replacing.h"
#include "evidence/inspection.h"
#include "evidence/residue_check.h"
#include "evidence/safe_text.h"

#include <QCryptographicHash>

namespace jobgate {
namespace {

struct FileFindings {
    std::vector<std::string> drift;
    std::vector<std::string> residue;
    std::vector<std::string> unscanned;
};

/// Scans a file, and returns its hash.
Result<std::string> examine(const Inspection& inspection, const Subject& subject, FileFindings& findings)
{
    const Packet& packet = inspection.packet();
    QCryptographicHash hash(QCryptographicHash::Sha256);
    const Scanner& scanner = scannerFor(subject.part, *inspection.policy);
    bool coloured = false;
    auto scan = scanner.scanFile(packet.folder / subject.name, subject.name, [&](std::string_view chunk) {
        hash.addData(chunk);
        coloured = coloured || contains(chunk, "\x1b");
    });
    if (!scan) {
        findings.unscanned.push_back(concat(quote(subject.name), " cannot be scanned: ", scan.error().cause));
        const auto bytes = readPacketFile(packet.folder, subject.name);
        return bytes ? Result<std::string>(sha256Of(*bytes)) : bytes.error();
    }
    // A terminal's colour codes can stand between a secret and the word that gives it away.
    if (coloured && scan->detections.empty()) {
        auto bytes = readPacketFile(packet.folder, subject.name);
        if (!bytes)
            return bytes.error();
        scan->detections = scanner.scanText(plainOutput(withoutByteOrderMark(std::move(*bytes))));
    }
    if (const std::string found = residueAmong(scan->detections, *inspection.policy, inspection.result.jobPath);
        !found.empty())
        findings.residue.push_back(concat(quote(subject.name), " holds residue (", found, ")"));
    return hash.result().toHex().toStdString();
}

std::string alterationOf(const Packet& packet, const Subject& subject)
{
    const auto bytes = readPacketFile(packet.folder, subject.name, maxDocumentBytes);
    const std::string text = bytes ? withReplacements(*bytes, {{"\r\n", "\n"}}) : "";
    const bool onlyLineEnds = bytes && (sha256Of(text) == subject.sha256 ||
                                        sha256Of(withReplacements(text, {{"\n", "\r\n"}})) == subject.sha256);
    return concat(quote(subject.name),
                  onlyLineEnds ? " has had its line ends changed, as git does without `-text` in `.gitattributes`"
                               : " has been altered");
}

void examineSubject(const Inspection& inspection, Subject& subject, FileFindings& findings)
{
    const Packet& packet = inspection.packet();
    if (!subject.residue.empty() || !subject.originalSha256.empty())
        findings.residue.push_back(
            concat(quote(subject.name), " held residue (", subject.residue, ") and is stored masked"));
    const auto hash = packet.file(subject.name) ? examine(inspection, subject, findings)
                                                : Error{concat(quote(subject.name), " has been removed")};
    if (!hash)
        findings.drift.push_back(hash.error().message);
    else if (packet.statement.empty())
        subject.sha256 = *hash;
    else if (*hash != subject.sha256)
        findings.drift.push_back(alterationOf(packet, subject));
}

std::string firstOf(const std::vector<std::string>& faults)
{
    return faults.size() == 1 ? faults.front() : concat(faults.front(), ", among ", faults.size(), " such faults");
}

} // namespace

void inspectFiles(Inspection& inspection)
{
    using enum ClaimState;
    Packet& packet = inspection.result.packet;
    std::vector<Subject>& subjects = packet.account.subjects;
    FileFindings findings;
    for (Subject& subject : subjects)
        examineSubject(inspection, subject, findings);
    for (const StoredFile& file : packet.files) {
        if (isAboutStatement(file.name))
            std::ignore = examine(inspection, {file.name}, findings);
        else if (!packet.statement.empty() && std::ranges::count(subjects, file.name, &Subject::name) == 0)
            findings.drift.push_back(concat(quote(file.name), " has been added"));
    }

    if (!findings.drift.empty())
        inspection.claim("integrity", Contradicted, firstOf(findings.drift));
    else if (packet.statement.empty())
        inspection.claim("integrity", Attested, "Made by hand, so no hashes were taken; signing it takes them");
    else
        inspection.claim("integrity", Verified, concat(counted(subjects.size(), "file"), "; the hashes match"));

    if (!findings.residue.empty())
        inspection.claim("no_residue", Contradicted,
                         firstOf(findings.residue) + "; rotate any secret, since masking does not take it back");
    else if (!findings.unscanned.empty())
        inspection.claim("no_residue", Missing, firstOf(findings.unscanned));
    else
        inspection.claim("no_residue", Verified, "No secret or customer record in the packet");
}

} // namespace jobgate
