#include "workspace/recheck/recording_repository.h"

#include "base/paths.h"

namespace jobgate {

std::optional<FileStamp> Observer::stamp(const std::string& path) const
{
    return settledStampOf(path.starts_with('/') ? path : childPath(m_root, path));
}

const ObservationPtr& Observer::observe(Observation::Kind kind, std::string_view path)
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

bool Observer::confirms(const Observation& earlier)
{
    return !std::holds_alternative<std::monostate>(earlier.answer) &&
           observe(earlier.kind, earlier.path)->answer == earlier.answer;
}

std::vector<std::string> Observer::paths() const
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

const FileFacts& Witness::facts(std::string_view path) const
{
    note(Observation::Kind::Facts, path);
    return m_observer.disk().facts(path);
}

const Result<FileScan, FileError>& Witness::scan(const FileFacts& file, const Policy& policy) const
{
    note(Observation::Kind::Bytes, file.realPath());
    const Result<FileScan, FileError>& scanned = m_observer.disk().scan(file, policy);
    if (!scanned)
        doubtIfMoved();
    return scanned;
}

Result<SourcePtr> Witness::trackedText(const std::string& path) const
{
    note(Observation::Kind::TrackedText, path);
    return m_observer.disk().trackedText(path);
}

Result<SourcePtr, Finding> Witness::open(const std::string& path) const
{
    note(Observation::Kind::Facts, path);
    note(Observation::Kind::Bytes, path);
    auto source = m_observer.disk().open(path);
    if (!source)
        doubtIfMoved();
    return source;
}

// A file whose folder is moved away for a moment comes back with the stamp that it had.
void Witness::doubtIfMoved() const
{
    const Observation& bytes = *m_notes.back();
    const auto* stamp = std::get_if<FileStamp>(&bytes.answer);
    if (stamp && *stamp != m_observer.stamp(bytes.path))
        m_notes.push_back(std::make_shared<const Observation>(Observation{bytes.kind, bytes.path, {}}));
}

void Witness::note(Observation::Kind kind, std::string_view path) const
{
    m_notes.push_back(m_observer.observe(kind, path));
}

} // namespace jobgate
