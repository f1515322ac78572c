#include "evidence/diff/change_digest.h"

#include "base/lines.h"
#include "base/paths.h"
#include "evidence/diff/job_files.h"

#include <QHashFunctions>

#include <algorithm>

namespace jobgate {
namespace {

std::size_t countAmong(const Passages& wanted, const Passages& file)
{
    return static_cast<std::size_t>(
        std::ranges::count_if(wanted, [&](std::size_t one) { return std::ranges::binary_search(file, one); }));
}

} // namespace

Passages passagesOf(const std::optional<std::string>& content)
{
    if (!content)
        return {0};
    // The zeros stand for the file's two ends.
    std::vector<std::size_t> lines{0, 0};
    for (std::string_view rest = *content; !rest.empty();)
        lines.push_back(std::hash<std::string_view>()(takeLine(rest, LineEnds::FeedOnly).text));
    lines.insert(lines.end(), {0, 0});
    Passages passages(lines.size() - 2);
    for (std::size_t i = 0; i < passages.size(); ++i)
        passages[i] = qHashBits(&lines[i], 3 * sizeof(std::size_t));
    std::ranges::sort(passages);
    passages.erase(std::ranges::unique(passages).begin(), passages.end());
    return passages;
}

bool ChangedPassages::areMadeIn(const Passages& file) const
{
    return !gained.empty() && countAmong(gained, file) == gained.size() && countAmong(lost, file) == 0;
}

bool ChangedPassages::areUndoneIn(const Passages& file) const
{
    return countAmong(gained, file) == 0 && (lost.empty() ? !gained.empty() : countAmong(lost, file) > 0);
}

LineHashes lineHashesOf(const std::optional<std::string>& content)
{
    if (!content)
        return {};
    LineHashes lines;
    for (std::string_view rest = *content; !rest.empty();) {
        const std::string_view line = takeLine(rest, LineEnds::FeedOnly).text;
        const bool isWordless = line.find_first_not_of(" \t\r()[]{},;") == std::string_view::npos;
        lines.push_back((std::hash<std::string_view>()(line) << 1U) | (isWordless ? 0U : 1U));
    }
    lines.push_back(2);
    return lines;
}

bool hasWords(std::size_t line)
{
    return (line & 1U) != 0;
}

FileDigest FileDigest::of(const std::optional<std::string>& content)
{
    if (!content)
        return {};
    const std::hash<std::string_view> hash;
    FileDigest digest{hash(*content) | 1U};
    for (std::string_view rest = *content; !rest.empty();)
        digest.lines += hash(takeLine(rest, LineEnds::FeedOnly).text);
    return digest;
}

bool FileVersions::isSameAs(const FileVersions& other) const
{
    // From the same start, other bytes mean that the same lines were put elsewhere.
    const std::size_t lines = after.lines - before.lines;
    return after == other.after ||
           (before != other.before && lines != 0 && lines == other.after.lines - other.before.lines);
}

bool ChangeDigest::isSameAs(const ChangeDigest& other) const
{
    return !files.empty() && std::ranges::equal(files, other.files, [](const auto& a, const auto& b) {
        return a.first == b.first && a.second.isSameAs(b.second);
    });
}

Result<ChangeDigest> digestOfChange(const Patch& patch, const JobFiles& before, const ScratchIndex& after)
{
    std::set<std::string> paths = patch.paths();
    for (const std::string& name : patch.paths()) {
        if (const auto real = before.realPaths.find(name); real != before.realPaths.end())
            paths.insert(real->second);
    }
    const auto was = before.index->blobs(paths);
    const auto now = was ? after.blobs(paths) : was;
    if (!now)
        return now.error();
    ChangeDigest digest;
    for (const std::string& path : paths) {
        if (was->at(path) == now->at(path))
            continue;
        const std::string name = normalPath(after.git().prefix + path);
        digest.files[name] = {FileDigest::of(was->at(path)), FileDigest::of(now->at(path))};
        digest.lines[name] = {lineHashesOf(was->at(path)), lineHashesOf(now->at(path))};
        const Passages earlier = passagesOf(was->at(path));
        const Passages later = passagesOf(now->at(path));
        std::ranges::set_difference(later, earlier, std::back_inserter(digest.passages[name].gained));
        std::ranges::set_difference(earlier, later, std::back_inserter(digest.passages[name].lost));
    }
    return digest;
}

} // namespace jobgate
