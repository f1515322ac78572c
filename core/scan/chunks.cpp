#include "scan/chunks.h"

#include <QByteArray>
#include <QScopeGuard>

#include <cerrno>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace jobgate {
namespace {

FileError lastFileError()
{
    return {FileError::Kind::Unreadable, causeOf({errno, std::generic_category()})};
}

FileError changedFileError()
{
    return {FileError::Kind::Unreadable, "it changed while it was being read"};
}

} // namespace

std::optional<FileError> readChunks(const std::string& path, FileType type, const ChunkReader& take)
{
    // A pipe or a device is refused without being opened, and in the words that every other reader uses.
    const auto refusal = [&] {
        const auto read = readFile(path, scanSizeLimit);
        return read ? changedFileError() : read.error();
    };
    if (std::error_code error; type == FileType::Unknown && !std::filesystem::is_regular_file(path, error))
        return refusal();
    // Without blocking, in case a pipe has taken the file's place since.
    const int file = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return lastFileError();
    const auto closer = qScopeGuard([&] { close(file); });
    struct stat status{};
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || std::cmp_greater(status.st_size, scanSizeLimit))
        return refusal();

    auto left = static_cast<std::size_t>(status.st_size);
    QByteArray buffer(static_cast<qsizetype>(std::min(left, scanChunkSize) + 1), Qt::Uninitialized);
    for (bool isLast = false; !isLast;) {
        const std::size_t expected = std::min(left, scanChunkSize);
        left -= expected;
        isLast = left == 0;
        // One byte too many is asked for at the end: a file that has grown must not be judged by its start.
        const ssize_t count = read(file, buffer.data(), expected + (isLast ? 1 : 0));
        if (count < 0)
            return lastFileError();
        if (static_cast<std::size_t>(count) != expected)
            return changedFileError();
        if (auto error = take({buffer.data(), expected}, isLast))
            return error;
    }
    return std::nullopt;
}

} // namespace jobgate
