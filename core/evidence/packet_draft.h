#pragma once

#include "evidence/account.h"
#include "policy/policy.h"

#include <filesystem>

namespace jobgate {

/// A packet in memory. Nothing with residue in it reaches the disk.
class PacketDraft {
public:
    /// Starts with the card, its plan, the route and the policy.
    explicit PacketDraft(const Verdict& job);

    Account& account() { return m_account; }
    /// Masks the bytes if they hold residue, and says whether they did. Sets the subject's hashes.
    bool add(Subject subject, std::string bytes);
    /// Writes the packet whole or not at all, and never over another. With `numbered`, a name that is taken gives way
    /// to `NAME-2` and so on. Returns the folder.
    Result<std::filesystem::path> write(const std::filesystem::path& folder, bool numbered) const;

private:
    Result<Done> writeInto(const std::filesystem::path& folder) const;

    const Verdict& m_job;
    Account m_account;
    /// In the order of the subjects.
    std::vector<std::string> m_contents;
};

/// Fails unless the path is free or an empty folder.
Result<Done> checkFreeForPacket(const std::filesystem::path& folder);

} // namespace jobgate
