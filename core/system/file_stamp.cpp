#include "system/file_stamp.h"

namespace jobgate {
FileStamp stampFrom(const struct stat& status)
{
    return {status.st_size, status.st_ino,
            std::chrono::seconds(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec)};
}

FileStamp stampOf(const std::string& path)
{
    struct stat status{};
    return stat(path.c_str(), &status) == 0 ? stampFrom(status) : FileStamp();
}

FileStamp stampOfOpen(int descriptor)
{
    struct stat status{};
    return fstat(descriptor, &status) == 0 ? stampFrom(status) : FileStamp{-1};
}

std::optional<FileStamp> settledStampOf(const std::string& path)
{
    using namespace std::chrono;
    const auto now = system_clock::now().time_since_epoch();
    const FileStamp stamp = stampOf(path);
    // The kernel's clock steps by at most 10 ms. A round time comes from a file system whose own steps are up to 2 s.
    const milliseconds step = stamp.changedAt % 10ms == 0ns ? 2020ms : 12ms;
    return abs(now - stamp.changedAt) > step ? std::optional(stamp) : std::nullopt;
}

} // namespace jobgate
