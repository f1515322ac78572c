#pragma once

#include "base/files.h"

#include <functional>
#include <optional>

namespace jobgate {

/// Takes a chunk and whether it is the last. An error stops the reading.
using ChunkReader = std::function<std::optional<FileError>(std::string_view, bool)>;

/// Reads a regular file of at most `limit` bytes, `chunkSize` at a time. An empty file has one, empty, chunk.
std::optional<FileError> readChunks(const std::string& path, std::size_t limit, std::size_t chunkSize,
                                    const ChunkReader& take);

} // namespace jobgate
