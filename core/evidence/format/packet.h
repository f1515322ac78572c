#pragma once

#include "evidence/format/packet_folder.h"
#include "evidence/format/packet_manifest.h"
#include "system/parallel.h"

// Finding and opening packets, which starts no program and checks no claim.
namespace jobgate {

struct Packet {
    /// Absolute.
    std::filesystem::path folder;
    /// From the root, or absolute if it lies outside.
    std::string path;
    std::vector<StoredFile> files = {};
    /// The bytes of `statement.json`; empty for a hand-made packet.
    std::string statement = {};
    /// Why it cannot be opened, as a sentence.
    std::optional<std::string> damage = {};
    /// The packet's own words: show them only through `safeText`.
    PacketManifest manifest = {};

    const StoredFile* file(std::string_view name) const;
    bool isByHand() const { return statement.empty() || manifest.subject(Part::Form) != nullptr; }
    /// A file's bytes, provided that they are those that the manifest vouches for. The error is a sentence.
    Result<std::string> read(const Subject& subject, std::size_t limit = maxPacketFileBytes) const;
};

Packet openPacket(const std::filesystem::path& folder, const std::filesystem::path& root);

/// Whether a folder holds a statement, a form or a route.
bool isPacketFolder(const std::filesystem::path& folder);

/// Opens the packets at or below an absolute path, in the order of their paths.
std::vector<Packet> listPackets(const std::filesystem::path& path, const std::filesystem::path& root,
                                const Progress& progress);

} // namespace jobgate
