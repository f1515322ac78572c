#pragma once

#include "evidence/diff/scratch_index.h"
#include "gates/verdict/verdict.h"
#include "git/encrypted_files.h"

#include <set>

namespace jobgate {

/// The tracked files that a test does not have as the checkout does, by their names from the top of the work tree.
class KeptFiles {
public:
    KeptFiles(const GitTree& git, const Verdict& job, bool hasWayOut);

    /// What may not leave with the job may not leave through its test either. To be asked once about each file.
    bool leavesOut(std::string_view name);
    /// A test's output goes into the packet, and no mask would know every part of a clear text.
    Result<Done> encryptAgain(const ScratchIndex& files, const std::filesystem::path& tree) const;

    const std::set<std::string>& leftOut() const { return m_leftOut; }
    /// From the root.
    const std::set<std::string>& encrypted() const { return m_encrypted; }

private:
    std::string pathOf(std::string_view name) const;
    bool isWaived(RuleId rule, std::string_view name) const;
    bool isWithheld(std::string_view name, FileState state) const;
    bool holdsWhatIsBarred(std::string_view name) const;
    void findCopiesOfWithheld();

    const GitTree& m_git;
    const Verdict& m_job;
    bool m_hasWayOut;
    EncryptedFiles m_encryption;
    std::set<std::string, std::less<>> m_copies;
    std::set<std::string> m_leftOut;
    std::set<std::string> m_encrypted;
};

} // namespace jobgate
