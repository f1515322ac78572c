#include "evidence/listed_scan.h"

#include <QCryptographicHash>
#include <QFile>

namespace jobgate {
Result<std::string> sha256OfFile(const std::filesystem::path& path)
{
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    if (!file.open(QIODevice::ReadOnly) || !hash.addData(&file))
        return Error{concat("cannot read ", quote(path.filename().string()), ": ", file.errorString().toStdString())};
    return hash.result().toHex().toStdString();
}

ListedScan scanListedFiles(const std::set<std::string>& paths, const std::filesystem::path& root, const Policy& policy,
                           const Repository& repository)
{
    ListedScan result;
    for (const std::string& path : paths) {
        const FileFacts& facts = repository.facts(path);
        const bool readable = facts.kind == FileFacts::Kind::File && !facts.outsideRoot && facts.size <= scanSizeLimit;
        const auto hash = readable ? sha256OfFile(root / facts.realPath()) : Error();
        result.hashes.push_back({path, hash ? *hash : ""});
        const std::string shown = printable(path);
        if (facts.outsideRoot || facts.kind == FileFacts::Kind::Missing) {
            result.report += concat(shown, facts.outsideRoot ? ": is outside the workspace\n" : ": does not exist\n");
            continue;
        }
        const auto& scan = repository.scan(facts, policy);
        if (!scan || scan->detections.empty()) {
            result.report += concat(shown, scan ? ": no match" : ": cannot be scanned: " + scan.error().cause, "\n");
            continue;
        }
        result.matches += scan->detections.size();
        for (const Detection& detection : scan->detections)
            result.report += concat(shown, ", line ", detection.position.line, ": ", detection.label, "\n");
    }
    result.report += concat(counted(result.matches, "match", "matches"), " in ", counted(paths.size(), "file"), "\n");
    return result;
}

} // namespace jobgate
