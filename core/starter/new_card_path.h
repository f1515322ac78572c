#pragma once

#include "workspace/check.h"

// Where a new card goes.
namespace jobgate {

/// For a name that is typed in a shell. One such as `web/fix-paging` goes under cards/; a path to a file, or into
/// cards/, is taken from the `current` folder.
std::filesystem::path newCardPath(const std::string& name, const std::filesystem::path& root,
                                  const std::filesystem::path& current);

/// The folder, from the root, in which the check of the `opened` folder will find a new job.
std::string folderForNewJob(const Report& report, const std::filesystem::path& opened, bool isPlanAlone);

/// From the root, for a name below `folder`; empty while the name lacks its last part.
std::string newCardPathIn(const std::string& folder, const std::string& name);

/// Fails if the name leaves `folder`, is a policy's, or is taken.
Result<Done> checkNewCardName(const std::filesystem::path& root, const std::string& folder, const std::string& name);

} // namespace jobgate
