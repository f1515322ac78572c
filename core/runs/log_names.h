#pragma once

// Where a card's call log lies, so that every process finds the same one.

#include "base/result.h"

#include <filesystem>
#include <vector>

namespace jobgate {

struct NamedLog {
    std::filesystem::path path;
    /// Real and absolute.
    std::filesystem::path card;
};

/// Neither the log nor the card need exist.
Result<NamedLog> logOfCard(const std::filesystem::path& card);

/// MCP clients pass few variables to a server, so a proxy may have another state folder than a hook or a person.
/// The first to call this has the others keep the repository's logs in its own, through a link in git's folder.
/// It also leaves an identity there, by which the logs are found wherever the repository is moved.
void agreeOnLogFolder(const std::filesystem::path& card);

/// Lets `notedLogs` find it.
void noteCardOf(const NamedLog& log);
std::vector<NamedLog> notedLogs(const std::filesystem::path& root);

bool isBegunLog(const std::filesystem::path& log);
/// The file that has what was kept of a log's earlier runs.
std::filesystem::path keptBeside(std::filesystem::path log);

} // namespace jobgate
