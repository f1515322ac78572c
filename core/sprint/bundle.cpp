#include "sprint/bundle.h"

#include "base/json_writer.h"
#include "base/paths.h"
#include "document/json_value.h"
#include "evidence/diff/patch.h"
#include "evidence/output_folder.h"
#include "gates/sensitive_names.h"
#include "runs/local_secrets.h"
#include "sprint/agents/prompt.h"
#include "system/staged_folder.h"
#include "workspace/disk_repository.h"

#include <QCryptographicHash>

#include <fstream>
#include <nlohmann/json.hpp>

namespace jobgate {
namespace {

namespace fs = std::filesystem;

Result<BundledFile, BundleError> copyScanned(const Verdict& job, const FileFacts& file, const fs::path& root,
                                             const fs::path& folder)
{
    const auto isWaived = [&](RuleId rule, std::string_view value) {
        return job.policy->waiver(rule, job.path, value) != nullptr;
    };
    const BundleError changed{
        concat(quote(file.path), " has changed since the job was checked, and may no longer leave"), true};
    if ((file.outsideRoot && !isWaived("file-outside-root", file.path)) || isKeptHomeByName(*job.policy, job, file))
        return changed;
    if (leavesRoot(file.path) || file.path == manifestName || file.path == promptName)
        return BundleError{concat(quote(file.path), " has no place inside a bundle")};

    const fs::path original = root / file.realPath();
    const fs::path copyPath = folder / file.path;
    std::error_code error;
    fs::create_directories(copyPath.parent_path(), error);
    std::ofstream copy(copyPath, std::ios::binary);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    const auto scan = job.scanner().scanFile(original, file.path, [&](std::string_view bytes) {
        copy << bytes;
        hash.addData(QByteArrayView(bytes));
    });
    copy.close();
    if (!scan && isWaived("unscannable-file", file.path))
        return BundleError{concat(quote(file.path), " cannot be scanned, and a bundle holds only scanned bytes"), true};
    if (!scan || !job.policy->unwaived(scan->detections, job.path).empty())
        return changed;
    for (const BannedMember& banned : bannedMembers(*job.policy, *scan, coversInternalFiles(job.dataClass))) {
        if (!isWaived(banned.rule, file.path))
            return changed;
    }
    if (!copy)
        return BundleError{
            concat("cannot write the copy of ", quote(file.path), ": ", causeOf({errno, std::generic_category()}))};
    fs::permissions(copyPath, fs::status(original, error).permissions() & fs::perms::all, error);
    return BundledFile{file.path, scan->size, hash.result().toHex().toStdString()};
}

std::string manifestOf(const Verdict& job, const std::vector<BundledFile>& files,
                       const std::vector<std::string>& missing)
{
    std::string text;
    JsonWriter json(text, 2);
    json.object([&] {
        json.member("version", 1);
        json.member("job", job.id);
        job.venue ? json.member("venue", nameOf(*job.venue)) : json.key("venue").null();
        json.key("files").array(files, [&](const BundledFile& file) {
            json.object([&] {
                json.member("path", file.path);
                json.member("size", file.size);
                json.member("sha256", file.sha256);
                json.member("role", nameOf(file.role));
            });
        });
        json.key("to_be_written").array(missing, [&](const std::string& path) { json.value(path); });
    });
    return text + "\n";
}

} // namespace

Result<std::size_t, BundleError> writeBundle(const Verdict& job, const fs::path& root, const fs::path& folder)
{
    if (job.status != Status::Ready)
        return BundleError{concat(quote(job.id), " is ", nameOf(job.status), ", so none of its files may leave"), true};
    if (const auto allowed = checkOutputFolder(folder); !allowed)
        return BundleError{allowed.error().message};
    auto staged = StagedFolder::create(folder);
    if (!staged)
        return BundleError{staged.error().message};

    const DiskRepository repository(root);
    std::unordered_set<std::string_view> seen;
    std::vector<BundledFile> files;
    std::vector<std::string> missing;
    for (const ListedFile& listed : job.files) {
        if (!seen.insert(listed.path).second)
            continue;
        if (!job.wouldLeave(listed)) {
            if (!listed.withheld && listed.role == FileRole::Change)
                missing.push_back(listed.path);
            continue;
        }
        auto file = copyScanned(job, repository.facts(listed.path), root, staged->path());
        if (!file)
            return std::move(file.error());
        file->role = listed.role;
        files.push_back(std::move(*file));
    }
    if (const auto stay = checkLocalSecretsStay(job, root, staged->path()); !stay)
        return BundleError{stay.error().message, true};
    auto written = writeNewFile(staged->path() / manifestName, manifestOf(job, files, missing));
    if (written && !job.goal.empty())
        written = writeNewFile(staged->path() / promptName, underTitle(job, job.goal) + "\n");
    if (written)
        written = staged->publish();
    if (!written)
        return BundleError{written.error().message};
    return files.size();
}

Result<std::vector<BundledFile>> readBundleManifest(const std::filesystem::path& bundle)
{
    const auto failure = [&](std::string_view cause) {
        return Error{
            concat(printable(bundle.lexically_normal().native()), " is no bundle: its ", manifestName, " ", cause)};
    };
    const auto text = readFile(bundle / manifestName, maxDiffBytes);
    if (!text)
        return failure("cannot be read: " + text.error().cause);
    const JsonValue manifest = JsonValue::parse(*text, nullptr, /*allow_exceptions=*/false);
    if (memberOf(manifest, "version") != 1 || !memberOf(manifest, "files").is_array())
        return failure("is damaged, or from a later Jobgate");
    std::vector<BundledFile> files;
    for (const JsonValue& file : manifest["files"]) {
        const std::string path(textOf(memberOf(file, "path")));
        const std::string hash(textOf(memberOf(file, "sha256")));
        const bool isHash = hash.size() == 64 && hash.find_first_not_of("0123456789abcdef") == std::string::npos;
        if (!isHash || path != normalPath(path) || !isBelowRoot(path) || !memberOf(file, "size").is_number_unsigned())
            return failure("is damaged");
        files.push_back({path, file["size"], hash});
    }
    return files;
}

std::map<std::string, std::string> hashesByPath(const std::vector<BundledFile>& files)
{
    std::map<std::string, std::string> hashes;
    for (const BundledFile& file : files)
        hashes.emplace(file.path, file.sha256);
    return hashes;
}

} // namespace jobgate
