#pragma once

#include "system/file_stamp.h"

#include <filesystem>

namespace jobgate::console {

/// What git has checked out in a workspace.
struct Checkout {
    std::filesystem::path root;
    /// Where git keeps `HEAD` and `index`, which for a linked work tree is elsewhere.
    std::string gitFolder;
    std::optional<FileStamp> head;
    /// Empty outside a repository or on a detached head.
    std::string branch;

    std::string gitFile(std::string_view name) const;
};

/// Runs git only if `earlier` no longer holds.
Checkout checkoutAt(const std::filesystem::path& root, const Checkout& earlier);

} // namespace jobgate::console
