#pragma once

#include "scan/scanner.h"

#include <functional>
#include <optional>

namespace jobgate {

/// Takes a chunk and whether it is the last. An error stops the reading.
using ChunkReader = std::function<std::optional<FileError>(std::string_view, bool)>;

/// Reads a regular file of at most `scanSizeLimit` bytes. An empty file has one, empty, chunk.
std::optional<FileError> readChunks(const std::string& path, FileType type, const ChunkReader& take);

} // namespace jobgate
