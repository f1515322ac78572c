#pragma once

// What a diff does, however it was written: by this the same change is known again in another packet, or in a commit.
// The numbers hold only within one process.

#include "base/result.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace jobgate {

struct JobFiles;
struct Patch;
class ScratchIndex;

/// One version of a file; zero for a file that does not exist.
struct FileDigest {
    std::size_t bytes = 0;
    /// The sum of its lines' hashes. The difference of two depends only on which lines came and went.
    std::size_t lines = 0;

    static FileDigest of(const std::optional<std::string>& content);
    bool operator==(const FileDigest&) const = default;
};

struct FileVersions {
    FileDigest before;
    FileDigest after;

    /// It leaves the same bytes or, in a file that has changed elsewhere, adds and removes the same lines.
    bool isSameAs(const FileVersions& other) const;
    FileVersions reversed() const { return {after, before}; }
};

/// The hashes of each three lines in a row that a file has, sorted. A file that does not exist has one of its own.
using Passages = std::vector<std::size_t>;

Passages passagesOf(const std::optional<std::string>& content);

/// By these a change shows in a file that has been edited elsewhere too.
struct ChangedPassages {
    Passages gained;
    Passages lost;

    bool areMadeIn(const Passages& file) const;
    /// Nothing of the change is there, and something of what it replaced is. A file in which those lines have been
    /// changed once more is neither.
    bool areUndoneIn(const Passages& file) const;
};

/// The hashes of a file's lines, in its order, and one for its end; none for a file that does not exist.
using LineHashes = std::vector<std::size_t>;

LineHashes lineHashesOf(const std::optional<std::string>& content);
/// Whether the line with this hash has more than brackets and spaces.
bool hasWords(std::size_t line);

struct ChangedLines {
    LineHashes before;
    LineHashes after;
};

struct ChangeDigest {
    /// By path from the top of the work tree.
    std::map<std::string, FileVersions> files = {};
    /// The full hash of the commit that it was made for; empty if that is not known.
    std::string base = {};
    /// For each of `files`.
    std::map<std::string, ChangedPassages> passages = {};
    std::map<std::string, ChangedLines> lines = {};

    bool isSameAs(const ChangeDigest& other) const;
};

/// Of a patch that leads from `before` to `after`. It has no base yet.
Result<ChangeDigest> digestOfChange(const Patch& patch, const JobFiles& before, const ScratchIndex& after);

} // namespace jobgate
