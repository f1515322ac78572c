#pragma once

#include "evidence/diff/scratch_index.h"
#include "gates/verdict/verdict.h"
#include "git/encrypted_files.h"
#include "system/parallel.h"

#include <set>

namespace jobgate {

/// The tracked files that a test does not have as the checkout does, by their names from the top of the work tree.
class KeptFiles {
public:
    KeptFiles(const GitTree& git, const Verdict& job, bool hasWayOut);

    /// What may not leave with the job may not leave through its test either. To be asked once about each file.
    bool leavesOut(std::string_view name);
    /// Takes the files that may not leave for what they hold out of `tree`, and out of its repository. It reads them
    /// there, since a filter may have put in what git does not store. `changed` are the diff's, from the root.
    /// Once cancelled, it may leave some.
    Result<Done> takeOutByContent(const std::filesystem::path& tree, const std::set<std::string>& changed,
                                  const Progress& progress);
    /// A test's output goes into the packet, and no mask would know every part of a clear text.
    Result<Done> encryptAgain(const ScratchIndex& files, const std::filesystem::path& tree) const;

    const std::set<std::string>& leftOut() const { return m_leftOut; }
    /// From the root.
    const std::set<std::string>& encrypted() const { return m_encrypted; }

private:
    const ListedFile* onCard(std::string_view name) const;
    std::string pathOf(std::string_view name) const;
    bool isWaived(RuleId rule, std::string_view name) const;
    bool isCleared(std::string_view name, const std::set<std::string>& changed) const;
    bool holdsWhatIsBarred(std::string_view name, const FileScan& scan) const;

    const GitTree& m_git;
    const Verdict& m_job;
    bool m_hasWayOut;
    EncryptedFiles m_encryption;
    std::set<std::string> m_leftOut;
    std::set<std::string> m_encrypted;
};

} // namespace jobgate
