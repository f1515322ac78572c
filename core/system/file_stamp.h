#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include <sys/stat.h>

namespace jobgate {

/// Changes whenever the file does. All zeros if there is none.
struct FileStamp {
    std::int64_t size = 0;
    std::uint64_t inode = 0;
    std::chrono::nanoseconds changedAt = {};

    bool operator==(const FileStamp&) const = default;
};

FileStamp stampFrom(const struct stat& status);
FileStamp stampOf(const std::string& path);
FileStamp stampOfOpen(int descriptor);

/// Nothing for a file that has only just changed: file times move in steps, so it could change again and keep its
/// stamp. Take it before reading the file.
std::optional<FileStamp> settledStampOf(const std::string& path);

} // namespace jobgate
