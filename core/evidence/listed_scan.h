#pragma once

#include "evidence/format/packet_manifest.h"
#include "gates/repository.h"

#include <filesystem>
#include <set>

namespace jobgate {

/// The scan that a job on this machine owes: of the card's files, as they are on disk.
struct ListedScan {
    std::vector<FileHash> hashes;
    std::size_t matches = 0;
    /// Places and kinds, never a value.
    std::string report;
};

Result<std::string> sha256OfFile(const std::filesystem::path& path);

/// Files outside the root are not read.
ListedScan scanListedFiles(const std::set<std::string>& paths, const std::filesystem::path& root, const Policy& policy,
                           const Repository& repository);

} // namespace jobgate
