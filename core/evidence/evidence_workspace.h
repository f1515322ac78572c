#pragma once

#include "evidence/diff/scratch_index.h"
#include "evidence/packet_history.h"
#include "evidence/signing/signature.h"
#include "workspace/check_context.h"
#include "workspace/disk_repository.h"

#include <deque>

namespace jobgate {

/// What packets are held against: a workspace's policy, signers, jobs and repository as they are now. It remembers
/// every answer, so one is opened for each run. Safe to use from many threads.
class EvidenceWorkspace {
public:
    /// The request's one path is a packet, a folder of packets or a card; without one, it is `evidence/`. Fails on a
    /// path that cannot be opened or an invalid policy.
    static Result<std::shared_ptr<const EvidenceWorkspace>, Failure> open(const CheckRequest& request);

    EvidenceWorkspace(CheckContextPtr context, std::filesystem::path path, std::shared_ptr<const Policy> organisation,
                      const std::string& signers);

    const std::filesystem::path& root() const { return m_context->scope.root; }
    /// What the request named, as an absolute path.
    const std::filesystem::path& path() const { return m_path; }
    const GitTree& git() const { return m_git; }
    const DiskRepository& repository() const { return *m_context->repository; }
    const AllowedSigners& signers() const { return m_signers; }
    const std::shared_ptr<const Policy>& organisation() const { return m_organisation; }

    /// Today's verdict on a card, with the card as read. `path` is from the root.
    const Result<Verdict, Failure>& job(const std::string& path) const;
    /// The policy for a card at this path, even if it is gone; the organisation's if that cannot be read.
    std::shared_ptr<const Policy> policyFor(const std::string& path) const;

    /// Every job in the job folders; none if they cannot be checked.
    const Report& jobs() const;
    /// `currentCardOf`, among those jobs.
    const std::string& cardFor(const Packet& packet) const;
    /// The history of these packets, which follows cards that have been moved.
    std::unique_ptr<PacketHistory> historyOf(std::vector<PacketPtr> packets) const;
    /// The packets under `evidence/`, as they were when this was first asked.
    const PacketHistory& history() const;
    /// Those whose rejections only git's history still has.
    const PacketHistory& removedPackets() const;
    /// Why there may be more of those, as `RestoredPackets` has it.
    const std::string& gapInHistory() const;
    /// The files at a commit, given by its hash or as `HEAD`.
    Result<IndexPtr> indexAt(const std::string& commit) const;

private:
    CheckContextPtr m_context;
    std::filesystem::path m_path;
    std::shared_ptr<const Policy> m_organisation;
    GitTree m_git;
    AllowedSigners m_signers;
    mutable OnceMap<Result<Verdict, Failure>> m_jobs;
    mutable OnceMap<std::string> m_cards;
    mutable std::mutex m_indexesMutex;
    mutable std::deque<std::pair<std::string, IndexPtr>> m_recentIndexes;
    mutable std::once_flag m_listedJobs;
    mutable Report m_allJobs;
    mutable std::once_flag m_listedPackets;
    mutable std::unique_ptr<PacketHistory> m_history;
    mutable std::once_flag m_restoredPackets;
    mutable std::optional<Scratch> m_restored;
    mutable std::unique_ptr<PacketHistory> m_removed;
    mutable std::string m_gapInHistory;
};

} // namespace jobgate
