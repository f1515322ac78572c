#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace jobgate {

enum class FileState {
    Clean,
    NotScanned,
    Missing,
    Sensitive,
    OutsideRoot,
    Secret,
    Records,
    Residue,
    Unscannable,
    Waived,
    Internal,
    /// A submodule, or a link to anything but a file that could be matched itself.
    NotAFile,
    Encrypted,
};

/// As in JSON: `outside_root`.
std::string_view nameOf(FileState state);
/// "Sensitive name", "Not written yet".
std::string_view labelOf(FileState state);

/// A card's `files` may be changed; its `context` only read.
enum class FileRole { Change, Read };

/// As in JSON: `change`.
std::string_view nameOf(FileRole role);
/// "May change".
std::string_view labelOf(FileRole role);

/// A file that a card names or matches.
struct ListedFile {
    std::string path;
    FileState state = FileState::NotScanned;
    std::uint64_t size = 0;
    FileRole role = FileRole::Change;
    /// It was matched and may not leave, so the job goes on without it. The reason is `labelOf(state)`.
    bool withheld = false;

    bool isSendable() const { return !withheld && state != FileState::Missing; }
    bool operator==(const ListedFile&) const = default;
};

/// Some of a job's files, for a person to look at.
struct FileGroup {
    /// "Withheld", "May change".
    std::string_view title;
    /// All that the card names, and the first of those that it matches.
    std::vector<const ListedFile*> shown = {};
    std::size_t count = 0;
    std::size_t sendable = 0;
    bool withheld = false;
};

/// A card's folder or pattern.
struct FileSelector {
    /// From the root, and taken literally; `.` for the root.
    std::string folder;
    /// What a path has to fit below the folder.
    std::string pattern = "**";

    bool matches(std::string_view path) const;
};

/// The tracked files that one selector matches. All cards that have the selector share them.
struct MatchedFiles {
    /// By path.
    std::vector<ListedFile> files;
    /// The cards, policies and packets that it would have matched, and the names that `files` has masked; in order.
    /// Never shown.
    std::vector<std::string> leftOut;
    std::size_t withheldCount = 0;
};

/// A job's files: those that its card names, in its order, and then the matched ones. A path is in it once, unless the
/// card names one link in two ways. Copies are cheap, since matched files are shared and never change.
class ListedFiles {
public:
    class Iterator {
    public:
        using value_type = ListedFile;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        explicit Iterator(const ListedFiles& list) : m_rest(list.m_own), m_runs(list.sharedRuns()) { settle(); }

        const ListedFile& operator*() const { return m_rest.front(); }
        const ListedFile* operator->() const { return m_rest.data(); }
        Iterator& operator++();
        Iterator operator++(int);
        bool operator==(const Iterator& other) const { return m_rest.data() == other.m_rest.data(); }

    private:
        void settle();

        /// Of the run in hand; null at the end.
        std::span<const ListedFile> m_rest;
        std::span<const std::span<const ListedFile>> m_runs;
    };

    /// What the card's folders and patterns add to a list.
    struct Shared {
        /// Parts of `matches`, each by path; none is empty.
        std::vector<std::span<const ListedFile>> runs;
        std::vector<std::shared_ptr<const MatchedFiles>> matches;
        /// Those under `files`.
        std::vector<FileSelector> changeable;
        std::size_t count = 0;
        std::size_t withheldCount = 0;
    };

    Iterator begin() const { return Iterator(*this); }
    Iterator end() const { return {}; } // NOLINT(readability-convert-member-functions-to-static): as a range has it
    std::size_t size() const { return m_own.size() + (m_shared ? m_shared->count : 0); }
    bool empty() const { return size() == 0; }
    const ListedFile& front() const { return *begin(); }
    std::size_t withheldCount() const { return m_shared ? m_shared->withheldCount : 0; }
    std::size_t sendableCount() const;
    /// Matched files are not compared: they count as the same only if the two lists share them.
    bool isKnownToEqual(const ListedFiles& other) const;

    /// The withheld files, those that may be changed, and those that may only be read; no group is empty.
    std::vector<FileGroup> groups(std::size_t mostMatchedShown) const;

    /// Null if the path is not on the list.
    const ListedFile* find(std::string_view path) const;
    /// Whether a folder or pattern matched the path, but it is a card, a policy or a packet.
    bool isLeftOut(std::string_view path) const;
    /// The folders and patterns under `files`, below which a job may add files.
    std::span<const FileSelector> changeable() const;

    /// The files that are this job's alone: the named ones, and any that an exception lets leave with it.
    std::vector<ListedFile>& own() { return m_own; }
    const std::vector<ListedFile>& own() const { return m_own; }
    std::span<const std::span<const ListedFile>> sharedRuns() const;
    /// Null if the card has no folder or pattern.
    const Shared* shared() const { return m_shared.get(); }
    void share(Shared shared) { m_shared = std::make_shared<const Shared>(std::move(shared)); }

private:
    std::vector<ListedFile> m_own;
    std::shared_ptr<const Shared> m_shared;
};

} // namespace jobgate
