#pragma once

#include "base/result.h"

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace jobgate {

struct FileError {
    /// `NotText` is for a file that was read, and holds nothing that can be understood.
    enum class Kind { Missing, NotRegular, TooLarge, Unreadable, NotText };
    Kind kind;
    /// Completes "cannot be read: ", as in "permission denied".
    std::string cause;
};

/// Takes a chunk and whether it is the last. An error stops the reading.
using ChunkReader = std::function<std::optional<FileError>(std::string_view, bool)>;

/// Reads a regular file of at most `limit` bytes. An empty file has one, empty, chunk. A pipe or a device is refused
/// without a wait, and so is a file that is written to meanwhile.
std::optional<FileError> readChunks(const std::string& path, std::size_t limit, std::size_t chunkSize,
                                    const ChunkReader& take);

/// The whole file at once. Of a change meanwhile, it notices only one of size.
Result<std::string, FileError> readFile(const std::string& path, std::size_t limit);

/// Writes a file that does not exist yet, and the folders above it.
Result<Done> writeNewFile(const std::filesystem::path& path, std::string_view bytes);

/// A file that is built into the program, by its path under `resources/`.
std::string readResource(std::string_view name);

/// The system's words for an error, starting in lower case.
std::string causeOf(std::error_code error);

} // namespace jobgate
