#include "system/files.h"

#include "base/text.h"
#include "system/descriptor.h"
#include "system/file_stamp.h"

#include <QLocale>
#include <QResource>
#include <QScopeGuard>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <utility>

#include <chrono>
#include <fcntl.h>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>

namespace jobgate {
namespace {

std::string lastCause()
{
    return causeOf({errno, std::generic_category()});
}

/// File times move in steps. Once the step of a file's last change is over, any further change shows in its time.
void waitOutTimeStep(const struct stat& status)
{
    using namespace std::chrono;
    const auto since1970 = [](timespec time) { return seconds(time.tv_sec) + nanoseconds(time.tv_nsec); };
    const auto age = [&] {
        timespec now{};
        clock_gettime(CLOCK_REALTIME_COARSE, &now);
        return since1970(now) - since1970(status.st_ctim);
    };
    // A time further ahead than the longest step comes from another machine's clock.
    while (age() <= 0ms && age() > -10ms)
        std::this_thread::sleep_for(500us);
}

enum class Noticing { ChangeOfSize, AnyChange };

// QFile cannot open a name that is not UTF-8, waits for ever on a pipe, and costs more than reading a small card does.
std::optional<FileError> readInChunks(const std::string& path, std::size_t limit, std::size_t chunkSize,
                                      const ChunkReader& take, Noticing noticing)
{
    using enum FileError::Kind;
    const Descriptor file(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC));
    if (!file && errno == ENXIO)
        return FileError{NotRegular, "it is a socket or a device"};
    if (!file)
        return FileError{errno == ENOENT || errno == ENOTDIR ? Missing : Unreadable, lastCause()};
    struct stat status{};
    if (fstat(file.number(), &status) != 0 || !S_ISREG(status.st_mode))
        return FileError{NotRegular, S_ISDIR(status.st_mode) ? "it is a folder" : "it is a pipe or a device"};
    auto left = static_cast<std::size_t>(status.st_size);
    if (left > limit)
        return FileError{TooLarge, concat("it is larger than ", limit >> 20, " MiB")};

    if (noticing == Noticing::AnyChange)
        waitOutTimeStep(status);

    // A thread's buffer stays in the processor's cache from file to file. It is borrowed, since `take` may read too.
    static thread_local std::vector<char> spare;
    std::vector<char> buffer = std::exchange(spare, {});
    const auto giveBack = qScopeGuard([&] { spare = std::move(buffer); });
    buffer.resize(std::max(buffer.size(), std::min(left, chunkSize) + 1));
    for (bool isLast = false; !isLast;) {
        const std::size_t expected = std::min(left, chunkSize);
        left -= expected;
        isLast = left == 0;
        // Asking for one byte more at the end shows a file that has grown, whose start alone must not be judged.
        const std::size_t asked = expected + (isLast ? 1 : 0);
        std::size_t done = 0;
        for (ssize_t count = 1; count != 0 && (done == 0 || done < expected); done += std::max<ssize_t>(count, 0)) {
            count = read(file.number(), buffer.data() + done, asked - done);
            if (count < 0 && errno != EINTR)
                return FileError{Unreadable, lastCause()};
        }
        if (done != expected ||
            (isLast && noticing == Noticing::AnyChange && stampOfOpen(file.number()) != stampFrom(status)))
            return FileError{Unreadable, "it changed while it was being read"};
        if (auto error = take({buffer.data(), expected}, isLast))
            return error;
    }
    return std::nullopt;
}

} // namespace

std::optional<FileError> readChunks(const std::string& path, std::size_t limit, std::size_t chunkSize,
                                    const ChunkReader& take)
{
    return readInChunks(path, limit, chunkSize, take, Noticing::AnyChange);
}

Result<std::string, FileError> readFile(const std::string& path, std::size_t limit)
{
    constexpr std::size_t chunkSize = std::size_t{1} << 20;
    std::string bytes;
    const auto take = [&](std::string_view chunk, bool /*isLast*/) {
        bytes += chunk;
        return std::optional<FileError>();
    };
    if (auto error = readInChunks(path, limit, chunkSize, take, Noticing::ChangeOfSize))
        return std::move(*error);
    return bytes;
}

Result<Done> writeNewFile(const std::filesystem::path& path, std::string_view bytes)
{
    const auto failure = [&](const std::string& cause) {
        return Error{concat("cannot write ", printable(path.string()), ": ", cause)};
    };
    std::error_code error;
    if (path.has_parent_path())
        std::filesystem::create_directories(path.parent_path(), error);
    if (error)
        return failure(causeOf(error));
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "wbx"), std::fclose);
    if (!file)
        return failure(errno == EEXIST ? "it already exists" : lastCause());
    if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() || std::fflush(file.get()) != 0) {
        const std::string cause = lastCause();
        std::filesystem::remove(path, error);
        return failure(cause);
    }
    return Done{};
}

std::string readResource(std::string_view name)
{
    return QResource(QString::fromStdString(concat(":/jobgate/", name)), QLocale::c()).uncompressedData().toStdString();
}

std::string causeOf(std::error_code error)
{
    std::string cause = error.message();
    cause[0] = toLower(cause[0]);
    return cause;
}

} // namespace jobgate
