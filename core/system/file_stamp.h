#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

struct stat;

namespace jobgate {

/// Changes whenever the file does. Its size comes first; all zeros if there is none.
using FileStamp = std::array<std::int64_t, 4>;

FileStamp stampFrom(const struct stat& status);
FileStamp stampOf(const std::string& path);
FileStamp stampOfOpen(int descriptor);

/// Nothing for a file that has only just changed: file times move in steps, so it could change again and keep its
/// stamp. Take it before reading the file.
std::optional<FileStamp> settledStampOf(const std::string& path);

} // namespace jobgate
