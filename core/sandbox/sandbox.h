#pragma once

// What a sandbox may see, as a value. `sandboxed_process.h` starts one.

#include "system/child_process.h"

namespace jobgate {

/// The most that a sandbox's `/tmp`, its `/dev/shm` and its home folder may each hold. They are kept in memory.
inline constexpr std::size_t sandboxTempBytes = std::size_t{2} << 30;

struct Mount {
    enum class Kind {
        ReadOnly,
        Writable,
        /// Writes succeed, and are thrown away.
        Throwaway,
        /// A new, empty folder; there is no source.
        Empty,
        /// A symbolic link to the source.
        Link,
        /// A file whose text is the source.
        Text,
    };

    Kind kind;
    /// Absolute, inside the sandbox.
    std::filesystem::path target;
    std::string source = {};
};

/// By the real path of each on this machine, the name that people know it by.
using EmptiedFiles = std::map<std::filesystem::path, std::string>;

struct Sandbox {
    /// System programs, an empty home folder and `/tmp`, and a user of its own. It has no network but its loopback.
    explicit Sandbox(const std::filesystem::path& home);

    /// Shows a file or folder of this machine, if it exists, under its own path.
    void show(const std::filesystem::path& path, Mount::Kind kind = Mount::Kind::ReadOnly);
    /// Covers a file or folder of this machine wherever a folder that has been shown so far holds it.
    void hide(const std::filesystem::path& path);
    /// Whether the path is, or lies below, something that has been put into the sandbox.
    bool shows(const std::filesystem::path& path) const;
    /// `mounts`, and a cover for each of the `emptied` files that a read-only one shows.
    std::vector<Mount> mountsWithCovers() const;

    /// In any order; a deeper one lies on top.
    std::vector<Mount> mounts;
    /// These are empty wherever a read-only or throwaway mount has them. The latter may have any number.
    EmptiedFiles emptied;
    /// All that the command gets.
    Environment environment;
    std::filesystem::path folder = "/";
    /// Three octal digits.
    std::string umask = "022";
    /// Never root's.
    uid_t user;
    /// Whether programs may make sandboxes of their own, as browsers do.
    bool allowsNesting = false;
};

} // namespace jobgate
