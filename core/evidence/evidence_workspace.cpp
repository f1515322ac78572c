#include "evidence/evidence_workspace.h"

#include "base/paths.h"
#include "base/well_known.h"
#include "evidence/format/packet.h"
#include "evidence/format/statement.h"
#include "evidence/removed_packets.h"
#include "git/sparse_checkout.h"
#include "policy/policy_secrets.h"
#include "workspace/root.h"

namespace jobgate {
namespace {

namespace fs = std::filesystem;

/// A packet must not become its own workspace, or it would bring its own policy and signers.
Result<fs::path, Failure> rootFor(const CheckRequest& request, const fs::path& named, const fs::path& real)
{
    CheckRequest around{.paths = {named}, .currentFolder = request.currentFolder, .root = request.root};
    auto scope = scopeOf(around);
    if (scope && request.root.empty() && scope->root == real && isPacketFolder(real)) {
        around.paths = {real.parent_path()};
        if (std::error_code error; isWithin(fs::canonical(around.currentFolder, error).native(), real.native()))
            around.currentFolder = real.parent_path();
        scope = scopeOf(around);
    }
    return scope ? Result<fs::path, Failure>(scope->root) : scope.error();
}

/// A packet that is not seen would lose its name, and its rejections would not count.
Result<Done> checkPacketsAreHere(const fs::path& root)
{
    const std::string evidence = root / evidenceFolder;
    return checkNoneLeftOut(
        root, [&](const std::string& file) { return isWithin(file, evidence) && parentPath(file) != evidence; });
}

} // namespace

Result<std::shared_ptr<const EvidenceWorkspace>, Failure> EvidenceWorkspace::open(const CheckRequest& request)
{
    fs::path named = request.paths.empty() ? "." : request.paths.front();
    if (std::error_code error;
        named.filename() == statementName && fs::is_regular_file(request.currentFolder / named, error))
        named = named.parent_path() / ".";
    const auto real = existingPath(named, request.currentFolder);
    const auto root = real ? rootFor(request, named, *real) : real;
    const auto location = root ? Locator(request.currentFolder, *root).locate(named) : root.error();
    if (!location)
        return location.error();
    const fs::path path = isBelowRoot(location->path) ? *root / location->path : *real;

    if (const auto here = checkPacketsAreHere(*root); !here)
        return Failure{maskedName(here.error().message, scannerAround({*root}))};

    CheckRequest rooted = request;
    rooted.root = *root;
    rooted.keepCards = true;
    // For one card, only the policies above it need be valid.
    if (fs::is_directory(path))
        rooted.paths.clear();
    auto context = CheckContext::open(rooted);
    auto found = context ? (*context)->policyReader().search(Progress()) : context.error();
    const auto signers = found ? (*context)->policyReader().allowedSigners(found->policies) : found.error();
    if (!signers)
        return signers.error();
    return std::make_shared<const EvidenceWorkspace>(std::move(*context),
                                                     request.paths.empty() ? *root / evidenceFolder : path,
                                                     found->policies.policyFor("."), (*signers)->text());
}

EvidenceWorkspace::EvidenceWorkspace(CheckContextPtr context, fs::path path, std::shared_ptr<const Policy> organisation,
                                     const std::string& signers)
    : m_context(std::move(context)),
      m_path(std::move(path)),
      m_organisation(std::move(organisation)),
      m_git(root()),
      m_signers(signers)
{
}

const Result<Verdict, Failure>& EvidenceWorkspace::job(const std::string& path) const
{
    return m_jobs.get(path, [&] {
        CheckRequest request = m_context->request;
        request.paths = {root() / path};
        return checkOne(request);
    });
}

std::shared_ptr<const Policy> EvidenceWorkspace::policyFor(const std::string& path) const
{
    const auto policies = m_context->policyReader().readOver(*PolicyTree::build({}, m_context->request.asOf), {path});
    return policies ? policies->policyFor(path) : m_organisation;
}

const Report& EvidenceWorkspace::jobs() const
{
    std::call_once(m_listedJobs, [&] {
        Progress progress;
        CheckRequest request = m_context->request;
        request.paths.clear();
        if (auto report = check(request, progress))
            m_allJobs = std::move(*report);
    });
    return m_allJobs;
}

const std::string& EvidenceWorkspace::cardFor(const Packet& packet) const
{
    const Subject* card = packet.manifest.subject(Part::Card);
    return m_cards.get(concat(packet.path, "\n", cardOf(packet), "\n", card ? card->sha256 : ""),
                       [&] { return currentCardOf(packet, root(), [this]() -> const Report& { return jobs(); }); });
}

std::unique_ptr<PacketHistory> EvidenceWorkspace::historyOf(std::vector<PacketPtr> packets) const
{
    return std::make_unique<PacketHistory>(std::move(packets),
                                           [this](const Packet& packet) { return cardFor(packet); });
}

const PacketHistory& EvidenceWorkspace::history() const
{
    std::call_once(m_listedPackets, [&] {
        std::vector<PacketPtr> packets;
        for (Packet& packet : listPackets(root() / evidenceFolder, root(), Progress()))
            packets.push_back(std::make_shared<const Packet>(std::move(packet)));
        m_history = historyOf(std::move(packets));
    });
    return *m_history;
}

const PacketHistory& EvidenceWorkspace::removedPackets() const
{
    std::call_once(m_restoredPackets, [&] {
        RestoredPackets all = restoreDisputedPackets(root() / evidenceFolder, m_restored.emplace());
        RestoredPackets beside;
        const std::string named = pathFromRoot(m_path, root());
        if (std::error_code error;
            isBelowRoot(named) && !isWithin(named, evidenceFolder) && fs::is_directory(m_path, error))
            beside = restoreDisputedPackets(m_path, *m_restored);
        std::ranges::move(beside.packets, std::back_inserter(all.packets));
        m_removed = historyOf(std::move(all.packets));
        m_gapInHistory = all.gap.empty() ? beside.gap : all.gap;
    });
    return *m_removed;
}

const std::string& EvidenceWorkspace::gapInHistory() const
{
    std::ignore = removedPackets();
    return m_gapInHistory;
}

Result<IndexPtr> EvidenceWorkspace::indexAt(const std::string& commit) const
{
    // An index grows with the repository, and every packet may have a base of its own.
    constexpr std::size_t mostKept = 16;
    const std::lock_guard lock(m_indexesMutex);
    for (const auto& [name, index] : m_recentIndexes) {
        if (name == commit || index->commit() == commit)
            return index;
    }
    const auto index =
        m_recentIndexes.empty() ? ScratchIndex::of(m_git, commit) : m_recentIndexes.front().second->at(commit);
    if (!index)
        return index.error();
    if (m_recentIndexes.size() == mostKept)
        m_recentIndexes.pop_back();
    return m_recentIndexes.emplace_front(commit, *index).second;
}

} // namespace jobgate
