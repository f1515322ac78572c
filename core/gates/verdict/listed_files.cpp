#include "gates/verdict/listed_files.h"

#include "base/paths.h"
#include "policy/values/file_pattern.h"

#include <algorithm>

namespace jobgate {

bool FileSelector::matches(std::string_view path) const
{
    if (path == folder || !isWithin(path, folder))
        return false;
    return pattern == "**" || matchesWholePath(pattern, path.substr(folder == "." ? 0 : folder.size() + 1));
}

ListedFiles::Iterator& ListedFiles::Iterator::operator++()
{
    m_rest = m_rest.subspan(1);
    settle();
    return *this;
}

ListedFiles::Iterator ListedFiles::Iterator::operator++(int)
{
    const Iterator before = *this;
    ++*this;
    return before;
}

void ListedFiles::Iterator::settle()
{
    if (!m_rest.empty())
        return;
    m_rest = m_runs.empty() ? std::span<const ListedFile>() : m_runs.front();
    m_runs = m_runs.subspan(m_runs.empty() ? 0 : 1);
}

std::size_t ListedFiles::sendableCount() const
{
    return size() - withheldCount() - std::ranges::count(m_own, FileState::Missing, &ListedFile::state);
}

std::vector<FileGroup> ListedFiles::groups(std::size_t mostMatchedShown) const
{
    std::vector<FileGroup> groups{
        {.title = "Withheld", .withheld = true}, {labelOf(FileRole::Change)}, {labelOf(FileRole::Read)}};
    std::vector<std::size_t> matched(groups.size());
    std::size_t position = 0;
    for (const ListedFile& file : *this) {
        const std::size_t index = file.withheld ? 0 : 1 + static_cast<std::size_t>(file.role);
        if (position++ < m_own.size() || matched[index]++ < mostMatchedShown)
            groups[index].shown.push_back(&file);
        ++groups[index].count;
        groups[index].sendable += file.isSendable() ? 1 : 0;
    }
    std::erase_if(groups, [](const FileGroup& group) { return group.count == 0; });
    return groups;
}

bool ListedFiles::isKnownToEqual(const ListedFiles& other) const
{
    const auto placeOf = [](std::span<const ListedFile> run) { return std::pair(run.data(), run.size()); };
    return m_own == other.m_own && std::ranges::equal(sharedRuns(), other.sharedRuns(), {}, placeOf, placeOf);
}

const ListedFile* ListedFiles::find(std::string_view path) const
{
    if (const auto named = std::ranges::find(m_own, path, &ListedFile::path); named != m_own.end())
        return &*named;
    for (const std::span<const ListedFile> run : sharedRuns()) {
        const auto found = std::ranges::lower_bound(run, path, std::less(), &ListedFile::path);
        if (found != run.end() && found->path == path)
            return &*found;
    }
    return nullptr;
}

bool ListedFiles::isLeftOut(std::string_view path) const
{
    return m_shared && std::ranges::any_of(m_shared->matches, [&](const auto& matched) {
               return std::ranges::binary_search(matched->leftOut, path, std::less());
           });
}

std::span<const FileSelector> ListedFiles::changeable() const
{
    return m_shared ? m_shared->changeable : std::span<const FileSelector>();
}

std::span<const std::span<const ListedFile>> ListedFiles::sharedRuns() const
{
    return m_shared ? m_shared->runs : std::span<const std::span<const ListedFile>>();
}

} // namespace jobgate
