#include "base/well_known.h"

#include "base/paths.h"
#include "base/text.h"

namespace jobgate {

bool isInJobFolder(std::string_view path)
{
    return std::ranges::any_of(jobFolders, [&](std::string_view folder) { return isWithin(path, folder); });
}

bool hasDocumentExtension(std::string_view path)
{
    return isOneOf(extensionOf(path), {"json", "yaml", "yml"});
}

} // namespace jobgate
