#include "workspace/recheck/recording_repository.h"

#include "base/paths.h"

namespace jobgate {

std::optional<FileStamp> DependencyCache::stamp(const std::string& path) const
{
    return settledStampOf(path.starts_with('/') ? path : childPath(m_root, path));
}

const ObservationPtr& DependencyCache::observe(Observation::Kind kind, std::string_view path)
{
    return m_byKind.at(static_cast<std::size_t>(kind)).get(path, [&]() -> ObservationPtr {
        auto made = std::make_shared<Observation>(Observation{kind, std::string(path), {}});
        if (kind == Observation::Kind::Facts) {
            made->answer = m_disk.facts(path);
        } else if (kind == Observation::Kind::TrackedText) {
            const auto source = m_disk.trackedText(made->path);
            made->answer = source ? concat("says ", (*source)->text()) : source.error().message;
        } else if (const std::optional<FileStamp> settled = stamp(made->path)) {
            made->answer = *settled;
        }
        return made;
    });
}

bool DependencyCache::confirms(const Observation& earlier)
{
    return !std::holds_alternative<std::monostate>(earlier.answer) &&
           observe(earlier.kind, earlier.path)->answer == earlier.answer;
}

std::vector<std::string> DependencyCache::paths() const
{
    std::vector<std::string> paths;
    for (const OnceMap<ObservationPtr>& observations : m_byKind) {
        observations.forEach([&](const ObservationPtr& observation) {
            const auto* facts = std::get_if<FileFacts>(&observation->answer);
            if (const std::string& path = facts ? facts->path : observation->path; !leavesRoot(path))
                paths.push_back(path);
            if (facts)
                paths.insert(paths.end(), facts->links.begin(), facts->links.end());
        });
    }
    return paths;
}

const FileFacts& RecordingRepository::facts(std::string_view path) const
{
    note(Observation::Kind::Facts, path);
    return m_cache.disk().facts(path);
}

const Result<FileScan, FileError>& RecordingRepository::scan(const FileFacts& file, const Policy& policy) const
{
    note(Observation::Kind::Bytes, file.realPath());
    const Result<FileScan, FileError>& scanned = m_cache.disk().scan(file, policy);
    if (!scanned)
        doubtIfMoved();
    return scanned;
}

Result<SourcePtr> RecordingRepository::trackedText(const std::string& path) const
{
    note(Observation::Kind::TrackedText, path);
    return m_cache.disk().trackedText(path);
}

Result<SourcePtr, Finding> RecordingRepository::open(const std::string& path) const
{
    note(Observation::Kind::Facts, path);
    note(Observation::Kind::Bytes, path);
    auto source = m_cache.disk().open(path);
    if (!source)
        doubtIfMoved();
    return source;
}

// A file whose folder is moved away for a moment comes back with the stamp that it had.
void RecordingRepository::doubtIfMoved() const
{
    const Observation& bytes = *m_notes.back();
    const auto* stamp = std::get_if<FileStamp>(&bytes.answer);
    if (stamp && *stamp != m_cache.stamp(bytes.path))
        m_notes.push_back(std::make_shared<const Observation>(Observation{bytes.kind, bytes.path, {}}));
}

void RecordingRepository::note(Observation::Kind kind, std::string_view path) const
{
    m_notes.push_back(m_cache.observe(kind, path));
}

} // namespace jobgate
