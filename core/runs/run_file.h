#pragma once

#include "runs/call_log.h"
#include "system/descriptor.h"
#include "system/file_stamp.h"

#include <deque>
#include <filesystem>

namespace jobgate {

/// Milliseconds since 1970, in UTC.
std::int64_t millisecondsNow();

/// A short digest, in hexadecimal.
std::string digestOf(std::string_view bytes);

/// One card's call log, which many processes share. It is only ever appended to, a whole line at a time and under a
/// lock that the system releases, so a killed process leaves it usable.
class RunFile {
public:
    /// The card need not exist any more.
    static Result<RunFile> of(const std::filesystem::path& card);
    /// The user's logs whose cards are noted, among them those of the workspace at `root`.
    static std::vector<RunFile> all(const std::filesystem::path& root);

    const std::string& path() const { return m_path; }
    /// Real and absolute.
    const std::filesystem::path& card() const { return m_card; }
    bool exists() const;

    /// Creates the file if need be, and waits for whoever holds it. The lock lasts as long as the descriptor.
    Result<Descriptor> lock() const;
    /// Brings `recent` up to date, at a cost that does not depend on the length of the log.
    Result<Done> catchUp(const Descriptor& lock);
    /// The last records, oldest first; none before the run's first call.
    const std::deque<CallRecord>& recent() const { return m_recent; }
    Result<Done> append(const Descriptor& lock, CallRecord record);
    /// Every complete line.
    Result<std::string> text(const Descriptor& lock) const;
    /// The lines that `clear` was last told to keep.
    Result<std::string> keptText(const Descriptor& lock) const;
    /// Saves `kept` beside the log, and empties the log. It stays the same file, for the sake of those who watch it.
    Result<Done> clear(const Descriptor& lock, std::string kept) const;

private:
    RunFile(const std::filesystem::path& path, std::filesystem::path card);

    std::string keptPath() const;
    Error failure(std::string_view action, std::error_code error = {errno, std::generic_category()}) const;
    Result<std::string> readFrom(const Descriptor& lock, std::int64_t offset, std::int64_t size) const;

    std::string m_path;
    std::filesystem::path m_card;
    FileStamp m_stamp = {};
    std::deque<CallRecord> m_recent;
};

} // namespace jobgate
