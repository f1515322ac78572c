#include "console/evidence/packet_entry.h"

#include "base/text.h"
#include "base/well_known.h"
#include "console/qt_text.h"
#include "evidence/safe_text.h"
#include "guard/run_file.h"

namespace jobgate::console {
namespace {

namespace fs = std::filesystem;

PacketEntry entryFor(Packet packet)
{
    PacketEntry entry;
    entry.stamp = qHashMulti(0, packet.statement, packet.damage);
    for (const StoredFile& file : packet.files) {
        const FileStamp stamp = stampOf(packet.folder / file.name);
        entry.stamp = qHashRange(stamp.begin(), stamp.end(), qHash(file.name, entry.stamp));
    }
    entry.name = safeText(packet.account.jobId.empty() ? packet.folder.filename().string() : packet.account.jobId);
    entry.shownPath = safeText(packet.path);
    entry.recorded = QDateTime::fromString(toQt(packet.account.recorded), Qt::ISODate);
    entry.packet = std::make_shared<const Packet>(std::move(packet));
    return entry;
}

/// Empty folders count too: a packet that is being copied in starts as one.
std::vector<fs::path> foldersFrom(const fs::path& top, const Progress& progress)
{
    std::error_code error;
    fs::recursive_directory_iterator entry(top, fs::directory_options::skip_permission_denied, error);
    if (error)
        return {};
    std::vector<fs::path> folders{top};
    for (; entry != end(entry) && !progress.cancelled; entry.increment(error)) {
        if (std::error_code unknownType; !entry->is_symlink(unknownType) && entry->is_directory(unknownType))
            folders.push_back(entry->path());
    }
    return folders;
}

} // namespace

std::string_view PacketEntry::jobPath() const
{
    if (verification)
        return verification->jobPath;
    const Subject* card = packet->account.subject(Part::Card);
    return card ? card->origin : std::string_view();
}

PacketListing listEvidence(const fs::path& root, const Progress& progress)
{
    std::vector<Packet> packets = listPackets(root / evidenceFolder, root, progress);
    PacketListing listing{std::vector<PacketEntry>(packets.size()), foldersFrom(root / evidenceFolder, progress)};
    parallelFor(packets.size(), 64, [&](std::size_t i) { listing.entries[i] = entryFor(std::move(packets[i])); });
    std::ranges::stable_sort(listing.entries,
                             [](const PacketEntry& a, const PacketEntry& b) { return a.recorded > b.recorded; });
    return listing;
}

} // namespace jobgate::console
