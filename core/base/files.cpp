#include "base/files.h"

#include "base/text.h"

#include <QLocale>
#include <QResource>
#include <QScopeGuard>

#include <cerrno>
#include <cstdio>
#include <memory>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace jobgate {
namespace {

std::string lastCause()
{
    return causeOf({errno, std::generic_category()});
}

} // namespace

// QFile cannot open a name that is not UTF-8, waits for ever on a pipe, and costs more than reading a small card does.
Result<std::string, FileError> readFile(const std::string& path, std::size_t limit)
{
    using enum FileError::Kind;
    const int file = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0)
        return FileError{errno == ENOENT || errno == ENOTDIR ? Missing : Unreadable, lastCause()};
    const auto closer = qScopeGuard([file] { close(file); });
    struct stat status{};
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode))
        return FileError{NotRegular, S_ISDIR(status.st_mode) ? "it is a folder" : "it is a pipe or a device"};
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size > limit)
        return FileError{TooLarge, concat("it is larger than ", limit >> 20, " MiB")};

    // Asking for one byte more shows a file that has grown, whose start alone must not be judged.
    std::string bytes(size + 1, '\0');
    std::size_t done = 0;
    for (ssize_t count = 1; count != 0 && (done == 0 || done < size); done += std::max<ssize_t>(count, 0)) {
        count = read(file, bytes.data() + done, bytes.size() - done);
        if (count < 0 && errno != EINTR)
            return FileError{Unreadable, lastCause()};
    }
    if (done != size)
        return FileError{Unreadable, "it changed while it was being read"};
    bytes.pop_back();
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
