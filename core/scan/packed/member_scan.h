#pragma once

#include "scan/packed/unpacking.h"
#include "scan/scanner.h"

namespace jobgate {

/// Past this many detections in one file's members, one more for each rule stands for all the others.
inline constexpr std::size_t memberDetectionLimit = 4 * detectionLimit;

/// Adds what is in the texts and in the members' names to `scan`, and notes those that are no text as unread.
/// Returns false if the file's own text, as a mail has one, was not all scanned.
bool scanMembers(Unpacking& unpacking, const Scanner& scanner, const std::string& shownPath, FileScan& scan);

inline constexpr std::string_view unreadArchiveLabel = "archive in base64 with a part that cannot be read";

/// What the archives hold that a text has in base64, with the fingerprints that a file of it would give. Each detection
/// spans its archive's digits, and has no position yet. One that would be unscannable as a file is a detection itself,
/// unless it is a sample, or only cut short with no more digits after it.
std::vector<Detection> scanArchivesEncodedIn(std::string_view text, const Scanner& scanner,
                                             const FamiliarValues& isFamiliar);

} // namespace jobgate
