#include "runs/run_file.h"

#include "base/digest.h"
#include "base/text.h"
#include "runs/log_names.h"
#include "system/atomic_save.h"
#include "system/files.h"

#include <chrono>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace jobgate {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t maxLogBytes = std::size_t{128} << 20;
constexpr std::size_t recentRecords = 48;
constexpr std::int64_t recentBytes = 20 << 10;

} // namespace

std::int64_t millisecondsNow()
{
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now().time_since_epoch()).count();
}

std::string digestOf(std::string_view bytes)
{
    return sha256Of(bytes).substr(0, 16);
}

RunFile::RunFile(const fs::path& path, fs::path card) : m_path(path), m_card(std::move(card)) {}

Result<RunFile> RunFile::of(const fs::path& card)
{
    const auto log = logOfCard(card);
    return log ? Result<RunFile>(RunFile(log->path, log->card)) : log.error();
}

std::vector<RunFile> RunFile::all(const fs::path& root)
{
    std::vector<RunFile> logs;
    for (const NamedLog& log : notedLogs(root))
        logs.push_back({log.path, log.card});
    return logs;
}

bool RunFile::exists() const
{
    return isBegunLog(m_path);
}

std::string RunFile::keptPath() const
{
    return keptBeside(m_path);
}

Error RunFile::failure(std::string_view action, std::error_code error) const
{
    return {concat("cannot ", action, " the call log ", printable(m_path), ": ", causeOf(error))};
}

Result<Descriptor> RunFile::lock() const
{
    const auto openLog = [&] {
        return Descriptor(
            open(m_path.c_str(), O_RDWR | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600));
    };
    Descriptor file = openLog();
    if (std::error_code error; !file && errno == ENOENT) {
        fs::create_directories(fs::path(m_path).parent_path(), error);
        if (error)
            return failure("create", error);
        file = openLog();
    }
    const std::error_code cause(errno, std::generic_category());
    // A device would swallow every line, and so lift every budget.
    if (struct stat status{}; lstat(m_path.c_str(), &status) == 0 && !S_ISREG(status.st_mode))
        return Error{concat("the call log ", printable(m_path), " is not a regular file; remove it")};
    if (!file)
        return failure("open", cause);
    if (!waitForLock(file.number()))
        return errno == EWOULDBLOCK ? Error{"another program has locked the call log " + printable(m_path)}
                                    : failure("lock");
    noteCardOf({m_path, m_card});
    return file;
}

Result<std::string> RunFile::readFrom(const Descriptor& lock, std::int64_t offset, std::int64_t size) const
{
    if (std::cmp_greater(size - offset, maxLogBytes))
        return Error{concat("the call log ", printable(m_path), " is larger than ", maxLogBytes >> 20, " MiB")};
    std::string bytes(std::max<std::int64_t>(size - offset, 0), '\0');
    if (pread(lock.number(), bytes.data(), bytes.size(), offset) != size - offset)
        return failure("read");
    return bytes;
}

Result<Done> RunFile::catchUp(const Descriptor& lock)
{
    const FileStamp stamp = stampOfOpen(lock.number());
    if (stamp == m_stamp)
        return Done{};
    const std::int64_t offset = std::max<std::int64_t>(stamp.size - recentBytes, 0);
    const auto bytes = readFrom(lock, offset, stamp.size);
    if (!bytes)
        return bytes.error();
    const std::string_view whole = withoutTornLine(*bytes);
    auto records = readCallLog(whole.substr(offset == 0 ? 0 : whole.find('\n') + 1));
    if (!records || (!whole.empty() && (records->empty() || !whole.ends_with('\n')))) {
        return Error{concat(records ? "the call log is damaged" : records.error().message, " (", printable(m_path),
                            "); `jobgate guard reset` starts a new run")};
    }
    if (whole.size() < bytes->size() && ftruncate(lock.number(), offset + std::ssize(whole)) != 0)
        return failure("mend");
    m_recent.assign(std::make_move_iterator(records->begin()), std::make_move_iterator(records->end()));
    m_stamp = stamp;
    return Done{};
}

Result<Done> RunFile::append(const Descriptor& lock, CallRecord record)
{
    const std::string line = lineOf(record);
    // A write that is cut short sets no error of its own.
    errno = ENOSPC;
    if (write(lock.number(), line.data(), line.size()) != std::ssize(line))
        return failure("write");
    m_stamp = stampOfOpen(lock.number());
    m_recent.push_back(std::move(record));
    if (m_recent.size() > recentRecords)
        m_recent.pop_front();
    return Done{};
}

Result<std::string> RunFile::text(const Descriptor& lock) const
{
    auto bytes = readFrom(lock, 0, stampOfOpen(lock.number()).size);
    if (bytes)
        bytes->resize(withoutTornLine(*bytes).size());
    return bytes;
}

Result<std::string> RunFile::keptText(const Descriptor& /*lock*/) const
{
    auto bytes = readFile(keptPath(), 2 * maxLogBytes);
    if (!bytes && bytes.error().kind != FileError::Kind::Missing)
        return Error{concat("cannot read the call log ", printable(keptPath()), ": ", bytes.error().cause)};
    return bytes ? std::move(*bytes) : "";
}

Result<Done> RunFile::clear(const Descriptor& lock, std::string kept) const
{
    if (stampOfOpen(lock.number()).size == 0)
        return Done{};
    // A new file would be for all to read.
    const Descriptor created(open(keptPath().c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    if (auto saved = saveAtomically({{keptPath(), keptPath(), std::move(kept)}}); !saved)
        return saved;
    if (ftruncate(lock.number(), 0) != 0)
        return failure("empty");
    return Done{};
}

} // namespace jobgate
