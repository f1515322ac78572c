#include "evidence/testing/kept_files.h"

#include "base/paths.h"
#include "base/text.h"
#include "gates/sensitive_names.h"
#include "git/git.h"
#include "policy/policy.h"
#include "system/files.h"
#include "system/folder_listing.h"

#include <fstream>

namespace jobgate {
namespace {

/// Packs a new repository's objects again, without these.
Result<Done> dropObjects(const GitTree& copy, const std::set<std::string_view>& ids)
{
    const auto all = copy.run({"cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objectname)"});
    if (!all)
        return all.error();
    std::string wanted;
    for (const std::string_view id : split(*all, "\n")) {
        if (!ids.contains(id))
            wanted.append(id).push_back('\n');
    }
    const std::filesystem::path packs = copy.top / ".git/objects/pack";
    std::error_code error;
    const std::vector<FolderEntry> old = listFolder(packs, error);
    const auto packed = copy.run(
        {"-c", "core.fsync=none", "pack-objects", "--quiet", "--window=0", "--compression=1", packs / "kept"}, wanted);
    if (!packed)
        return packed.error();
    for (auto file = old.begin(); !error && file != old.end(); ++file)
        std::filesystem::remove(packs / file->name, error);
    return error ? Result<Done>(Error{causeOf(error)}) : Done{};
}

} // namespace

KeptFiles::KeptFiles(const GitTree& git, const Verdict& job, bool hasWayOut)
    : m_git(git), m_job(job), m_hasWayOut(hasWayOut)
{
}

bool KeptFiles::leavesOut(std::string_view name)
{
    const bool isLeftOut = m_hasWayOut && isKeptHomeByName(*m_job.policy, m_job, {pathOf(name)});
    if (isLeftOut)
        m_leftOut.emplace(name);
    else if (m_encryption.whyEncrypted(m_git.top / name) && !isWaived("encrypted-file", name))
        m_encrypted.emplace(std::filesystem::path(name).lexically_relative(m_git.prefix.empty() ? "." : m_git.prefix));
    return isLeftOut;
}

Result<Done> KeptFiles::takeOutByContent(const std::filesystem::path& tree, const std::set<std::string>& changed,
                                         const Progress& progress)
{
    if (!m_hasWayOut)
        return Done{};
    const GitTree copy(tree);
    const auto listing = copy.run({"ls-files", "-z", "--stage"});
    if (!listing)
        return listing.error();
    std::vector<IndexEntry> entries = indexEntriesIn(*listing);
    std::erase_if(entries, [&](const IndexEntry& entry) {
        return !entry.mode.starts_with("100") || isCleared(entry.path, changed);
    });
    const Scanner scanner = m_job.scanner();
    std::vector<char> isBarred(entries.size());
    parallelFor(entries.size(), 16, [&](std::size_t i) {
        const std::string name(entries[i].path);
        const ScanResult scan = scanner.scanFile(childPath(tree.native(), name), name, {}, &progress.cancelled);
        isBarred[i] = static_cast<char>(holdsWhatIsBarred(name, readPartOf(scan)));
    });

    std::set<std::string_view> ids;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (isBarred[i] == 0)
            continue;
        if (std::error_code error; !std::filesystem::remove(tree / entries[i].path, error))
            return Error{causeOf(error)};
        m_leftOut.emplace(entries[i].path);
        ids.insert(entries[i].id);
    }
    return ids.empty() ? Done{} : dropObjects(copy, ids);
}

Result<Done> KeptFiles::encryptAgain(const ScratchIndex& files, const std::filesystem::path& tree) const
{
    if (m_encrypted.empty())
        return Done{};
    const auto stored = files.blobs(m_encrypted);
    if (!stored)
        return stored.error();
    std::vector<std::string> listing{"ls-files", "-z", "--stage", "--"};
    for (const auto& [path, bytes] : *stored) {
        listing.push_back(std::filesystem::path(m_git.prefix + path).lexically_normal());
        std::ofstream file(tree / listing.back(), std::ios::binary);
        if (!(file << bytes.value_or("") << std::flush))
            return Error{"cannot write " + quote(path)};
    }
    // The index has the sizes of the clear texts, by which git would call the files modified.
    const GitTree copy(tree);
    const auto entries = copy.run(listing);
    const auto renewed = entries ? copy.run({"update-index", "-z", "--index-info"}, *entries) : entries;
    return renewed ? Result<Done>(Done{}) : renewed.error();
}

std::string KeptFiles::pathOf(std::string_view name) const
{
    return std::string(name.substr(name.starts_with(m_git.prefix) ? m_git.prefix.size() : 0));
}

bool KeptFiles::isWaived(RuleId rule, std::string_view name) const
{
    return m_job.policy->waiver(rule, m_job.path, pathOf(name));
}

const ListedFile* KeptFiles::onCard(std::string_view name) const
{
    return name.starts_with(m_git.prefix) ? m_job.files.find(pathOf(name)) : nullptr;
}

/// The card's own files have been judged, and the diff's are what is being tested.
bool KeptFiles::isCleared(std::string_view name, const std::set<std::string>& changed) const
{
    const ListedFile* listed = onCard(name);
    return (listed && !listed->withheld && listed->state != FileState::NotScanned) ||
           (name.starts_with(m_git.prefix) && changed.contains(pathOf(name)));
}

bool KeptFiles::holdsWhatIsBarred(std::string_view name, const FileScan& scan) const
{
    const auto isBarred = [&](const BannedMember& member) { return !isWaived(member.rule, name); };
    return !m_job.policy->unwaived(scan.detections, m_job.path).empty() ||
           std::ranges::any_of(bannedMembers(*m_job.policy, scan, coversInternalFiles(m_job.dataClass)), isBarred);
}

} // namespace jobgate
