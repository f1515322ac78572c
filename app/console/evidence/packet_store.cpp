#include "console/evidence/packet_store.h"

#include "console/evidence/packet_details.h"
#include "console/qt_text.h"
#include "evidence/verify.h"

namespace jobgate::console {

PacketStore::PacketStore(QObject* parent) : QObject(parent)
{
    m_announcement.setInterval(100);
    m_announcement.setSingleShot(true);
    connect(&m_announcement, &QTimer::timeout, this, &PacketStore::changed);
    connect(&m_watcher, &FolderWatcher::changed, this, &PacketStore::refresh);
}

void PacketStore::setWorkspace(Workspace* workspace)
{
    if (m_workspace)
        m_workspace->disconnect(this);
    m_workspace = workspace;
    if (!workspace)
        return;
    connect(workspace, &Workspace::snapshotChanged, this, &PacketStore::followWorkspace);
    followWorkspace();
}

CheckRequest PacketStore::request() const
{
    return {.currentFolder = m_root, .root = m_root, .asOf = m_workspace->snapshot()->asOf};
}

void PacketStore::followWorkspace()
{
    if (const std::filesystem::path& root = m_workspace->snapshot()->report.root; root != m_root) {
        m_root = root;
        m_entries.clear();
        m_indexByPath.clear();
        m_isListed = false;
    }
    // Any card or policy may bear on any packet. The last outcomes stay on the screen until the new ones come.
    for (PacketEntry& entry : m_entries)
        entry.isCurrent = false;
    refresh();
}

void PacketStore::refresh()
{
    ++m_round;
    m_hurried.cancel();
    m_work.cancel();
    m_watcher.stop();
    m_failure.clear();
    m_isVerifying = !m_root.empty();
    if (m_isVerifying) {
        m_work.start([root = m_root](const Progress& progress) { return listEvidence(root, progress); },
                     [this, readAt = std::chrono::system_clock::now()](const PacketListing& listing) {
                         takeListing(listing, readAt);
                     });
    }
    emit changed();
}

void PacketStore::cancel()
{
    m_work.cancel();
    stopVerifying();
}

void PacketStore::takeListing(PacketListing listing, FolderWatcher::Time readAt)
{
    StringMap<std::size_t> indexByPath;
    for (PacketEntry& entry : listing.entries) {
        indexByPath.emplace(entry.packet->path, indexByPath.size());
        if (const PacketEntry* earlier = entryAt(entry.packet->path)) {
            entry.verification = earlier->verification;
            entry.isCurrent = earlier->isCurrent && earlier->stamp == entry.stamp;
        }
    }
    ++m_round;
    m_hurried.cancel();
    m_entries = std::move(listing.entries);
    m_indexByPath = std::move(indexByPath);
    m_isListed = true;
    // Without the folder there is nothing to watch; the workspace notices when it is made.
    if (!listing.folders.empty())
        m_watcher.watch(std::move(listing.folders), readAt);
    verifyTheRest();
}

void PacketStore::verifyTheRest()
{
    std::vector<std::shared_ptr<const Packet>> rest;
    for (const PacketEntry& entry : m_entries) {
        if (!entry.isCurrent)
            rest.push_back(entry.packet);
    }
    if (rest.empty()) {
        stopVerifying();
        return;
    }
    const OnVerified report = [this, round = m_round](std::size_t, const Verification& outcome) {
        QMetaObject::invokeMethod(this, [this, round, verification = std::make_shared<const Verification>(outcome)] {
            if (round == m_round)
                take(verification);
        });
    };
    m_work.start(
        [rest, report, request = request()](Progress& progress) {
            const auto evidence = EvidenceWorkspace::open(request);
            if (!evidence)
                return asSentence(evidence.error().message);
            std::vector<Packet> packets(rest.size());
            std::ranges::transform(rest, packets.begin(), [](const auto& packet) { return *packet; });
            verifyPackets(**evidence, std::move(packets), progress, report);
            return QString();
        },
        [this](const QString& failure) {
            m_failure = failure;
            stopVerifying();
        });
    emit changed();
}

void PacketStore::hurry(const std::string& path)
{
    const PacketEntry* entry = entryAt(path);
    if (!entry || entry->isCurrent)
        return;
    m_hurried.start(
        [packet = entry->packet, request = request()](const Progress&) {
            const auto evidence = EvidenceWorkspace::open(request);
            return evidence ? std::make_shared<const Verification>(verifyPacket(**evidence, *packet)) : nullptr;
        },
        [this](const VerificationPtr& verification) {
            if (verification)
                take(verification);
        });
}

void PacketStore::take(const VerificationPtr& verification)
{
    PacketEntry* entry = entryAt(verification->packet.path);
    if (!entry || entry->isCurrent)
        return;
    entry->verification = entry->verification
                              ? std::make_shared<Verification>(keepingRerun(*entry->verification, *verification))
                              : verification;
    entry->isCurrent = true;
    if (!m_announcement.isActive())
        m_announcement.start();
}

void PacketStore::takeRerun(const VerificationPtr& rerun)
{
    PacketEntry* entry = entryAt(rerun->packet.path);
    if (!entry || entry->packet->folder != rerun->packet.folder || entry->packet->statement != rerun->packet.statement)
        return;
    entry->verification = rerun;
    emit changed();
}

void PacketStore::stopVerifying()
{
    ++m_round;
    m_isVerifying = false;
    // An outcome that is out of date must not pass for today's.
    for (PacketEntry& entry : m_entries) {
        if (!entry.isCurrent)
            entry.verification.reset();
    }
    m_announcement.stop();
    emit changed();
}

PacketEntry* PacketStore::entryAt(const std::string& path)
{
    const auto found = m_indexByPath.find(path);
    return found == m_indexByPath.end() ? nullptr : &m_entries[found->second];
}

QVariantList PacketStore::packetsOf(const QString& jobPath) const
{
    const std::string wanted = jobPath.toStdString();
    QVariantList packets;
    for (const PacketEntry& entry : m_entries) {
        if (!wanted.empty() && entry.jobPath() == wanted)
            packets << describePacketRow(entry);
    }
    return packets;
}

} // namespace jobgate::console
