#include "base/well_known.h"

#include "base/paths.h"
#include "base/text.h"

namespace jobgate {

bool isInJobFolder(std::string_view path)
{
    // Not `isWithin`, which takes a real folder such as `cards/~old` for one that a shell would expand.
    return std::ranges::any_of(jobFolders, [&](std::string_view folder) {
        return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
    });
}

bool hasDocumentExtension(std::string_view path)
{
    return isOneOf(extensionOf(path), {"json", "yaml", "yml"});
}

} // namespace jobgate
