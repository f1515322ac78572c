#include "base/files.h"

#include "base/text.h"

#include <QLocale>
#include <QResource>

#include <cerrno>
#include <cstdio>
#include <memory>

#include <sys/stat.h>

namespace jobgate {
namespace {

// QFile cannot open a name that is not UTF-8, and costs more than the read itself on a small card.
struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

std::string lastCause()
{
    return causeOf({errno, std::generic_category()});
}

} // namespace

Result<std::string, FileError> readFile(const std::string& path, std::size_t limit)
{
    using enum FileError::Kind;
    struct stat status{};
    if (stat(path.c_str(), &status) != 0)
        return FileError{errno == ENOENT || errno == ENOTDIR ? Missing : Unreadable, lastCause()};
    if (!S_ISREG(status.st_mode))
        return FileError{NotRegular, S_ISDIR(status.st_mode) ? "it is a folder" : "it is a pipe or a device"};
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size > limit)
        return FileError{TooLarge, concat("it is larger than ", limit >> 20, " MiB")};

    const OpenFile file(std::fopen(path.c_str(), "rb"));
    if (!file)
        return FileError{Unreadable, lastCause()};
    std::setvbuf(file.get(), nullptr, _IONBF, 0);
    // Asking for one byte more shows a file that has grown, whose start alone must not be judged.
    std::string bytes(size + 1, '\0');
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    if (std::ferror(file.get()))
        return FileError{Unreadable, lastCause()};
    if (bytes.size() != size)
        return FileError{Unreadable, "it changed while it was being read"};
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
    const OpenFile file(std::fopen(path.c_str(), "wbx"));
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
