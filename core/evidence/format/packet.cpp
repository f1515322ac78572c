#include "evidence/format/packet.h"

#include "base/digest.h"
#include "base/paths.h"
#include "base/text.h"
#include "base/well_known.h"
#include "evidence/format/hand_made.h"
#include "evidence/format/statement.h"
#include "system/folder_listing.h"
#include "workspace/root.h"

namespace jobgate {
namespace {

namespace fs = std::filesystem;

Result<Done> readManifest(Packet& packet)
{
    auto files = listPacketFiles(packet.folder);
    if (!files)
        return files.error();
    packet.files = std::move(*files);
    const bool stated = packet.file(statementName) != nullptr;
    if (stated) {
        auto bytes = readPacketFile(packet.folder, std::string(statementName), maxDocumentBytes);
        if (!bytes)
            return bytes.error();
        packet.statement = std::move(*bytes);
    }
    auto manifest = stated ? readStatement(packet.statement) : readHandMade(packet.folder, packet.files);
    if (!manifest)
        return manifest.error();
    packet.manifest = std::move(*manifest);
    return Done{};
}

/// Whether a file may lie about among packets without being the remains of one.
bool isBystander(const std::string& name)
{
    return name.starts_with('.') || isOneOf(extensionOf(name), {"md", "html"});
}

/// Returns whether it found a folder that is plainly a packet.
bool findPackets(const fs::path& folder, const fs::path& evidence, const Progress& progress,
                 std::vector<fs::path>& found)
{
    if (folder != evidence && isPacketFolder(folder)) {
        found.push_back(folder);
        return true;
    }
    const bool amongPackets = isWithin(folder.native(), evidence.native());
    const std::size_t before = found.size();
    bool holdsFiles = false;
    bool holdsPackets = false;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry) && !progress.cancelled;
         entry.increment(error)) {
        const std::string name = entry->path().filename();
        std::error_code unknownType;
        if (name.starts_with('.') || !entry->is_directory(unknownType))
            holdsFiles |= !isBystander(name);
        else if (!entry->is_symlink(unknownType))
            holdsPackets |= findPackets(entry->path(), evidence, progress, found);
        else if (amongPackets || isPacketFolder(entry->path()))
            found.push_back(entry->path());
    }
    // A packet that has lost what marks it must fail, not vanish.
    if (error || (amongPackets && folder != evidence && holdsFiles && !holdsPackets)) {
        found.resize(before);
        found.push_back(folder);
    }
    return holdsPackets;
}

} // namespace

const StoredFile* Packet::file(std::string_view name) const
{
    const auto found = std::ranges::lower_bound(files, name, {}, &StoredFile::name);
    return found != files.end() && found->name == name ? &*found : nullptr;
}

Result<std::string> Packet::read(const Subject& subject, std::size_t limit) const
{
    if (!file(subject.name))
        return Error{concat(quote(subject.name), " has been removed")};
    auto bytes = readPacketFile(folder, subject.name, limit);
    if (bytes && !subject.sha256.empty() && sha256Of(*bytes) != subject.sha256)
        return Error{concat(quote(subject.name), " has been altered")};
    return bytes;
}

Packet openPacket(const fs::path& folder, const fs::path& root)
{
    const std::string path = pathFromRoot(folder, root);
    Packet packet{folder, isOutsideRoot(path) ? folder.string() : path};
    if (const auto read = readManifest(packet); !read)
        packet.damage = read.error().message;
    return packet;
}

bool isPacketFolder(const fs::path& folder)
{
    if (existsOrDangles(folder / statementName))
        return true;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry); entry.increment(error)) {
        std::error_code unknownType;
        if (!entry->is_symlink(unknownType) && entry->is_regular_file(unknownType) &&
            marksPacket(folder, {entry->path().filename(), entry->file_size(unknownType)}))
            return true;
    }
    return false;
}

std::vector<Packet> listPackets(const fs::path& path, const fs::path& root, const Progress& progress)
{
    std::vector<fs::path> folders;
    const fs::path evidence = root / evidenceFolder;
    if (std::error_code error; fs::is_directory(path, error))
        findPackets(path, evidence, progress, folders);
    if (folders.empty() && isPacketFolder(path))
        folders.push_back(path);
    std::ranges::sort(folders);
    std::vector<Packet> packets(folders.size());
    parallelFor(folders.size(), 16, [&](std::size_t i) { packets[i] = openPacket(folders[i], root); });
    return packets;
}

} // namespace jobgate
