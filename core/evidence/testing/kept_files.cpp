#include "evidence/testing/kept_files.h"

#include "base/text.h"
#include "git/git.h"
#include "policy/policy.h"

#include <fstream>

namespace jobgate {

KeptFiles::KeptFiles(const GitTree& git, const Verdict& job, bool hasWayOut)
    : m_git(git), m_job(job), m_hasWayOut(hasWayOut)
{
    if (hasWayOut)
        findCopiesOfWithheld();
}

bool KeptFiles::leavesOut(std::string_view name)
{
    const bool isLeftOut =
        m_hasWayOut && (isWithheld(name, FileState::Sensitive) || holdsWhatIsBarred(name) || m_copies.contains(name) ||
                        (m_job.policy->sensitiveEntry(pathOf(name)) && !isWaived("sensitive-file", name)));
    if (isLeftOut)
        m_leftOut.emplace(name);
    else if (m_encryption.whyEncrypted(m_git.top / name) && !isWaived("encrypted-file", name))
        m_encrypted.emplace(std::filesystem::path(name).lexically_relative(m_git.prefix.empty() ? "." : m_git.prefix));
    return isLeftOut;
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

bool KeptFiles::isWithheld(std::string_view name, FileState state) const
{
    const ListedFile* listed = m_job.files.find(pathOf(name));
    return listed && listed->withheld && listed->state == state;
}

bool KeptFiles::holdsWhatIsBarred(std::string_view name) const
{
    return isWithheld(name, FileState::Secret) || isWithheld(name, FileState::Records) ||
           isWithheld(name, FileState::Residue);
}

void KeptFiles::findCopiesOfWithheld()
{
    const auto listing = m_git.run({"ls-files", "-z", "--stage"});
    const std::vector<IndexEntry> entries = indexEntriesIn(listing ? std::string_view(*listing) : "");
    std::set<std::string_view> ids;
    for (const IndexEntry& entry : entries) {
        if (holdsWhatIsBarred(entry.path))
            ids.insert(entry.id);
    }
    for (const IndexEntry& entry : entries) {
        // The card's own files have been judged, as they are now.
        if (ids.contains(entry.id) && !m_job.files.find(pathOf(entry.path)))
            m_copies.emplace(entry.path);
    }
}

} // namespace jobgate
