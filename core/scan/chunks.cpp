#include "scan/chunks.h"

#include "base/text.h"

#include <QByteArray>
#include <QScopeGuard>

#include <cerrno>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace jobgate {
namespace {

FileError systemFileError()
{
    const bool isMissing = errno == ENOENT || errno == ENOTDIR;
    return {isMissing ? FileError::Kind::Missing : FileError::Kind::Unreadable,
            causeOf({errno, std::generic_category()})};
}

} // namespace

std::optional<FileError> readChunks(const std::string& path, std::size_t limit, std::size_t chunkSize,
                                    const ChunkReader& take)
{
    struct stat status{};
    if (stat(path.c_str(), &status) != 0)
        return systemFileError();
    auto left = static_cast<std::size_t>(status.st_size);
    // Such a file is refused without being opened, in the words that every other reader uses.
    if (!S_ISREG(status.st_mode) || left > limit) {
        const auto refused = readFile(path, limit);
        return refused ? FileError{FileError::Kind::Unreadable, "it changed while it was being read"} : refused.error();
    }
    // Without blocking, in case a pipe has taken the file's place since.
    const int file = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return systemFileError();
    const auto closer = qScopeGuard([&] { close(file); });

    QByteArray buffer(static_cast<qsizetype>(std::min(left, chunkSize) + 1), Qt::Uninitialized);
    for (bool isLast = false; !isLast;) {
        const std::size_t expected = std::min(left, chunkSize);
        left -= expected;
        isLast = left == 0;
        // One byte too many is asked for at the end: a file that has grown must not be judged by its start.
        const ssize_t count = read(file, buffer.data(), expected + (isLast ? 1 : 0));
        if (count < 0)
            return systemFileError();
        if (static_cast<std::size_t>(count) != expected)
            return FileError{FileError::Kind::Unreadable, "it changed while it was being read"};
        if (auto error = take({buffer.data(), expected}, isLast))
            return error;
    }
    return std::nullopt;
}

} // namespace jobgate
