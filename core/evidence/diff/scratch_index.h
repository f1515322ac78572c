#pragma once

#include "evidence/diff/patch.h"
#include "evidence/format/packet_manifest.h"
#include "git/tree_reader.h"
#include "system/scratch.h"

#include <map>
#include <mutex>

namespace jobgate {

class ScratchIndex;
using IndexPtr = std::shared_ptr<const ScratchIndex>;

/// By path: a file's bytes, or nothing if there is no such file.
using FileContents = std::map<std::string, std::optional<std::string>>;

using IsLeftOut = std::function<bool(std::string_view)>;

/// A commit's files in an index of our own, where diffs can be tried without a checkout. Only `storeTree` writes into
/// the repository. It never changes: each step gives another. Paths are from the root. Safe to use from many threads.
class ScratchIndex : public std::enable_shared_from_this<ScratchIndex> {
public:
    static Result<IndexPtr> of(const GitTree& git, const std::string& commit);
    /// The files of another commit. Quicker than `of`, since it starts no process.
    Result<IndexPtr> at(const std::string& commit) const;

    ~ScratchIndex();
    Q_DISABLE_COPY_MOVE(ScratchIndex)

    const GitTree& git() const { return m_state.git; }
    const std::string& commit() const { return m_state.commit; }

    /// The submodules whose files it has taken in, from the top of the work tree.
    const std::vector<std::string>& openedSubmodules() const { return m_state.submodules; }

    /// Where each of these paths leads, through the links that the index has.
    Result<std::map<std::string, std::string>> realPaths(const std::set<std::string>& paths) const;

    /// The files as git stores them.
    Result<FileContents> blobs(const std::set<std::string>& paths) const;

    /// The files as a checkout has them: with Git LFS's content in place of a pointer, if that content is here.
    Result<FileContents> contents(const std::set<std::string>& paths) const;

    /// How it differs from its commit, as a diff.
    Result<std::string> changes() const;

    /// Copies its files into the repository as a tree, for a commit, and returns that tree's hash.
    Result<std::string> storeTree() const;

    bool holds(const Patch& patch) const;
    /// Makes a new folder a repository of its own, with the commit and none of its history, and these files staged and
    /// checked out. It has neither the file nor the object of a path from the top that `isLeftOut`.
    Result<Done> checkOutInto(const std::filesystem::path& folder, const IsLeftOut& isLeftOut) const;

    /// With the files of each submodule that one of these paths leads into, as the commit records it.
    Result<IndexPtr> withSubmodulesOf(const std::set<std::string>& paths) const;

    /// With the files of every submodule that is checked out, and has the commit that is recorded for it.
    IndexPtr withCheckedOutSubmodules() const;
    /// With these files as the work tree has them.
    Result<IndexPtr> withWorkTreeFiles(const std::set<std::string>& paths) const;

    Result<IndexPtr> with(const Patch& patch) const;
    Result<IndexPtr> without(const Patch& patch) const;

private:
    struct State {
        GitTree git;
        std::string commit;
        /// The commit, or its tree with the opened submodules' files.
        std::string tree;
        /// Holds the objects of all the indexes that have come from one.
        std::shared_ptr<const Scratch> scratch;
        /// The repository's, then those of the opened submodules.
        std::vector<std::filesystem::path> objectFolders;
        /// Of all those folders.
        std::shared_ptr<GitObjects> objects = {};
        std::vector<std::string> submodules = {};

        Environment variables() const;
    };

    /// A plain diff that was made to another index in memory.
    struct Edit {
        IndexPtr before;
        Patch patch;
        /// By their paths from the top.
        StringMap<std::string> files;
    };

    explicit ScratchIndex(State state);

    static Result<IndexPtr> open(State state, const std::string& commit);
    /// Git's index file is written only when git is to be run on it, which takes longer the more files there are.
    const Result<Done>& written() const;
    Environment variables() const;
    Result<std::string> run(const std::vector<std::string>& arguments, std::string_view input = {}) const;
    Result<Done> copyFileTo(const std::filesystem::path& file) const;
    /// For git to change, before anything is read from it.
    Result<std::shared_ptr<ScratchIndex>> copy() const;
    const Result<std::string>& tree() const;
    /// For `indexEntriesIn`.
    const Result<std::string>& listing() const;
    Result<TreeReader*> reader() const;
    /// As `TreeReader::nearest`, for a path from the top that need not be normal or inside.
    Result<TreeEntry> nearest(const std::filesystem::path& path) const;
    /// Null unless the diff is plain, and fits.
    IndexPtr editedInMemory(const Patch& patch) const;
    Result<Done> openSubmodule(const std::filesystem::path& folder, const std::string& commit);
    Result<IndexPtr> applying(const Patch& patch, const std::vector<std::string>& options) const;
    Result<std::shared_ptr<ScratchIndex>> withLfsContent(const std::set<std::string>& paths) const;

    State m_state;
    std::filesystem::path m_file;
    bool m_isCopy = false;
    std::optional<Edit> m_edit;
    mutable std::once_flag m_writing;
    mutable Result<Done> m_written = Done{};
    mutable std::once_flag m_writingTree;
    mutable Result<std::string> m_tree = Error();
    mutable std::once_flag m_listingFiles;
    mutable Result<std::string> m_listing = Error();
    mutable std::once_flag m_startingReader;
    mutable std::optional<TreeReader> m_reader;
};

} // namespace jobgate
