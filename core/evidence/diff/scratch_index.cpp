#include "evidence/diff/scratch_index.h"

#include "base/paths.h"
#include "base/text.h"
#include "git/git.h"
#include "git/lfs.h"
#include "scan/scanner.h"
#include "system/links.h"

namespace jobgate {

namespace fs = std::filesystem;

ScratchIndex::ScratchIndex(State state) : m_state(std::move(state))
{
    static std::atomic<std::size_t> made = 0;
    m_file = *m_state.scratch->pathOf(concat("index-", ++made));
}

ScratchIndex::~ScratchIndex()
{
    std::error_code error;
    fs::remove(m_file, error);
}

Result<IndexPtr> ScratchIndex::of(const GitTree& git, const std::string& commit)
{
    if (!gitWorkTreeOf(git.top))
        return git.commit(commit).error();
    const auto scratch = std::make_shared<const Scratch>();
    const auto objects = git.objectFolder();
    if (const auto made = objects ? scratch->write("objects/info/packs", "") : objects.error(); !made)
        return made.error();
    State state{git, {}, {}, scratch, {*objects}};
    state.objects = std::make_shared<GitObjects>(git.top, state.variables());
    return open(std::move(state), commit);
}

Result<IndexPtr> ScratchIndex::at(const std::string& commit) const
{
    return open({git(), {}, {}, m_state.scratch, {m_state.objectFolders.front()}, m_state.objects}, commit);
}

Result<IndexPtr> ScratchIndex::open(State state, const std::string& commit)
{
    const GitObjects::Answer object = state.objects->readOne(commit + "^{commit}");
    // The second way can say why there is none.
    const auto hash = object ? object->id : state.git.commit(commit);
    if (!hash)
        return hash.error();
    state.commit = state.tree = *hash;
    return IndexPtr(new ScratchIndex(std::move(state)));
}

Environment ScratchIndex::State::variables() const
{
    std::vector<std::string> folders;
    std::ranges::transform(objectFolders, std::back_inserter(folders),
                           [](const fs::path& folder) { return quotedForGit(folder.native()); });
    return {{"GIT_OBJECT_DIRECTORY", *scratch->pathOf("objects")},
            {"GIT_ALTERNATE_OBJECT_DIRECTORIES", joined(folders, ":")}};
}

Environment ScratchIndex::variables() const
{
    Environment all = m_state.variables();
    all["GIT_INDEX_FILE"] = m_file;
    return all;
}

const Result<Done>& ScratchIndex::written() const
{
    const auto write = [&]() -> Result<Done> {
        if (m_edit) {
            const auto copied = m_edit->before->copyFileTo(m_file);
            return copied ? m_edit->patch.apply(git(), {"--cached"}, variables()) : copied;
        }
        const auto read = m_isCopy ? std::string() : git().run({"read-tree", commit()}, {}, variables());
        return read ? Result<Done>(Done{}) : read.error();
    };
    std::call_once(m_writing, [&] { m_written = write(); });
    return m_written;
}

Result<Done> ScratchIndex::copyFileTo(const fs::path& file) const
{
    if (std::error_code error; written() && !fs::copy_file(m_file, file, error))
        return Error{"cannot write a temporary file: " + causeOf(error)};
    return written();
}

Result<std::shared_ptr<ScratchIndex>> ScratchIndex::copy() const
{
    std::shared_ptr<ScratchIndex> other(new ScratchIndex(m_state));
    other->m_isCopy = true;
    if (const auto copied = copyFileTo(other->m_file); !copied)
        return copied.error();
    return other;
}

Result<std::string> ScratchIndex::run(const std::vector<std::string>& arguments, std::string_view input) const
{
    return written() ? git().run(arguments, input, variables()) : written().error();
}

const Result<std::string>& ScratchIndex::tree() const
{
    std::call_once(m_writingTree, [&] {
        const auto printed = run({"write-tree", "--missing-ok"});
        m_tree = printed ? std::string(trimmed(*printed)) : printed;
    });
    return m_tree;
}

const Result<std::string>& ScratchIndex::listing() const
{
    std::call_once(m_listingFiles, [&] { m_listing = run({"ls-files", "-z", "--stage"}); });
    return m_listing;
}

Result<TreeReader*> ScratchIndex::reader() const
{
    if (m_edit)
        return m_edit->before->reader();
    if (m_isCopy && !tree())
        return tree().error();
    std::call_once(m_startingReader, [&] { m_reader.emplace(m_state.objects, m_isCopy ? *tree() : commit()); });
    return &*m_reader;
}

Result<TreeEntry> ScratchIndex::nearest(const fs::path& path) const
{
    const std::string name = path.lexically_normal();
    if (!isBelowRoot(name) || name.starts_with('/'))
        return TreeEntry();
    const auto files = reader();
    return files ? (*files)->nearest(name) : files.error();
}

Result<std::map<std::string, std::string>> ScratchIndex::realPaths(const std::set<std::string>& paths) const
{
    std::optional<Error> fault;
    StringMap<std::string> targets;
    const auto typeAt = [&](const std::string& path, bool /*isOnTheWay*/) {
        const std::string name = fs::path(path).lexically_relative(git().top);
        const auto entry = nearest(name);
        if (entry && (entry->kind != TreeEntry::Kind::Link || entry->path != name))
            return fs::file_type::directory;
        const auto target = entry ? (*reader())->blobs({entry->id}) : entry.error();
        if (!target) {
            fault = target.error();
            return fs::file_type::directory;
        }
        targets[path] = target->front();
        return fs::file_type::symlink;
    };
    const LinkReader links{typeAt, [&](const std::string& link) { return targets.at(link); }};
    const std::string root = resolveLinks(git().top, git().prefix, links).real;
    std::map<std::string, std::string> real;
    for (const std::string& path : paths)
        real.emplace(
            path,
            fs::path(resolveLinks(path.starts_with('/') ? "/" : root, path, links).real).lexically_relative(root));
    if (fault)
        return *fault;
    return real;
}

Result<FileContents> ScratchIndex::blobs(const std::set<std::string>& paths) const
{
    using enum TreeEntry::Kind;
    FileContents files;
    std::vector<std::string> stored;
    std::vector<std::string> ids;
    for (const std::string& path : paths) {
        const std::string name = path.starts_with('/') ? "" : fs::path(git().prefix + path).lexically_normal();
        const auto entry = nearest(name);
        if (!entry)
            return entry.error();
        files[path] = std::nullopt;
        if (m_edit && m_edit->files.contains(name)) {
            files[path] = m_edit->files.at(name);
        } else if ((entry->kind == File || entry->kind == Link) && entry->path == name) {
            stored.push_back(path);
            ids.push_back(entry->id);
        }
    }
    auto bytes = ids.empty() ? ids : (*reader())->blobs(ids);
    if (!bytes)
        return bytes.error();
    for (std::size_t i = 0; i < stored.size(); ++i)
        files[stored[i]] = std::move((*bytes)[i]);
    return files;
}

Result<FileContents> ScratchIndex::contents(const std::set<std::string>& paths) const
{
    auto files = blobs(paths);
    if (!files)
        return files;
    for (auto& [path, bytes] : *files) {
        if (bytes && isLfsPointer(*bytes))
            bytes = lfsContent(*bytes, m_state.objectFolders, git().top / git().prefix / path, scanSizeLimit)
                        .value_or(*bytes);
    }
    return files;
}

Result<std::string> ScratchIndex::changes() const
{
    return run({"diff-index", "--cached", "--patch", "--binary", m_state.tree, "--"});
}

bool ScratchIndex::holds(const Patch& patch) const
{
    return static_cast<bool>(without(patch));
}

Result<IndexPtr> ScratchIndex::withWorkTreeFiles(const std::set<std::string>& paths) const
{
    std::string names;
    for (const std::string& path : paths)
        names.append(git().prefix).append(path).push_back('\0');
    const auto other = copy();
    const auto taken =
        other ? (*other)->run({"update-index", "--add", "--remove", "-z", "--stdin"}, names) : other.error();
    return taken ? Result<IndexPtr>(*other) : taken.error();
}

Result<std::shared_ptr<ScratchIndex>> ScratchIndex::withLfsContent(const std::set<std::string>& paths) const
{
    const auto stored = blobs(paths);
    const auto checkedOut = stored ? contents(paths) : stored;
    if (!checkedOut || *checkedOut == *stored)
        return Error();
    auto other = copy();
    for (const auto& [path, bytes] : *checkedOut) {
        if (!other || bytes == stored->at(path))
            continue;
        const std::string name = git().prefix + path;
        const auto entry = run({"ls-files", "--stage", "--", name});
        const auto object = entry ? run({"hash-object", "-w", "--no-filters", "--stdin"}, *bytes) : entry;
        if (!object || !(*other)->run({"update-index", "--cacheinfo",
                                       concat(entry->substr(0, 6), ",", trimmed(*object), ",", name)}))
            return Error();
    }
    return other;
}

Result<IndexPtr> ScratchIndex::applying(const Patch& patch, const std::vector<std::string>& options) const
{
    const auto other = copy();
    const auto applied = other ? patch.apply(git(), options, (*other)->variables()) : other.error();
    if (applied)
        return IndexPtr(*other);
    // Git's own diff is of an LFS pointer, but one that was made from a bundle is of the content.
    const auto checkedOut = withLfsContent(patch.paths());
    return checkedOut && patch.apply(git(), options, (*checkedOut)->variables()) ? Result<IndexPtr>(*checkedOut)
                                                                                 : applied.error();
}

IndexPtr ScratchIndex::editedInMemory(const Patch& patch) const
{
    const auto plain = m_edit ? std::nullopt : patch.plainFiles();
    if (!plain)
        return nullptr;
    Edit edit{shared_from_this(), patch, {}};
    for (const PlainFileDiff& file : *plain) {
        const auto entry = nearest(file.path);
        if (!entry || (file.isNew ? entry->kind != TreeEntry::Kind::None
                                  : entry->kind != TreeEntry::Kind::File || entry->path != file.path))
            return nullptr;
        const auto before = file.isNew ? std::vector<std::string>(1) : (*reader())->blobs({entry->id});
        std::optional<std::string> after = before ? file.appliedTo(before->front()) : std::nullopt;
        if (!after)
            return nullptr;
        edit.files.emplace(file.path, std::move(*after));
    }
    std::shared_ptr<ScratchIndex> other(new ScratchIndex(m_state));
    other->m_edit = std::move(edit);
    return other;
}

Result<IndexPtr> ScratchIndex::with(const Patch& patch) const
{
    const IndexPtr known = patch.files.empty() ? shared_from_this() : editedInMemory(patch);
    return known ? known : applying(patch, {"--cached"});
}

Result<IndexPtr> ScratchIndex::without(const Patch& patch) const
{
    return applying(patch, {"--cached", "--reverse"});
}

} // namespace jobgate
